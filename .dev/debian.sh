# shellcheck shell=bash
# Installs and unpacks Debian's packages.

fail() {
  echo "dev: error: $*" >&2
  exit 2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

update_package_lists() {
  [[ -v LISTS_UPDATED ]] || as_root apt-get -qq update
  LISTS_UPDATED=1
}

install_packages() {
  command -v dpkg-query >/dev/null || fail "this script needs Debian; see docs/install.md"
  local package missing=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "dev: installing ${missing[*]}"
  update_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends \
    install "${missing[@]}" </dev/null
}

# unpack_root FOLDER SUITE ARCH PACKAGE...
# Unpacks the packages and all that they need, from this machine's mirror. An empty SUITE is
# this machine's own.
unpack_root() {
  local root=$1 suite=$2 arch=$3 state=$1.apt package
  shift 3
  rm -rf "$root" "$state" && mkdir -p "$root" "$state"/{lists,archives}/partial
  local apt=(apt-get -qq -y --no-install-recommends -o APT::Sandbox::User=root
    -o "APT::Architecture=$arch" -o "APT::Architectures=$arch" -o "Dir::Cache=$state"
    -o "Dir::State=$state" -o Dir::State::status=/dev/null -o Debug::NoLocking=true)
  if [[ $suite ]]; then
    update_package_lists
    # shellcheck disable=SC2016 # apt fills in the field
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
      "$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed 1!d) $suite main" \
      >"$state/sources.list"
    apt+=(-o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/nonexistent)
  fi
  "${apt[@]}" update
  "${apt[@]}" --download-only install "$@"
  for package in "$state"/archives/*.deb; do dpkg -x "$package" "$root"; done
  rm -rf "$state"
  find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$root$(readlink "$link")" "$link"
  done
}
