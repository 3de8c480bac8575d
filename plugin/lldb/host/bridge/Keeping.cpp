#include "lldb/host/bridge/Keeping.h"
#include "lldb/host/access/ObjectFile.h"

namespace fastindex::plugin::bridge {

namespace {

class WatchedModule final : public HostModule {
public:
  WatchedModule(access::Module &Owner, access::WeakModule *Weak)
      : HostModule(access::identityOf(*Weak),
                   std::string(access::pathOf(Owner))),
        Weak(Weak) {}
  ~WatchedModule() override { access::release(Weak); }

  std::shared_ptr<const void> keepAlive() const override {
    return share(access::keep(*Weak));
  }
  bool isGone() const override { return access::isGone(*Weak); }

private:
  access::WeakModule *Weak;
};

std::shared_ptr<access::Module> asModule(std::shared_ptr<const void> Kept) {
  return std::static_pointer_cast<access::Module>(
      std::const_pointer_cast<void>(std::move(Kept)));
}

} // namespace

std::shared_ptr<const void> share(access::Kept *Reference) {
  if (!Reference)
    return nullptr;
  return {access::pointee(Reference),
          [Reference](const void *) { access::release(Reference); }};
}

OwnedBytes share(access::KeptBytes Content) {
  return {Content.Data, share(Content.Owner)};
}

std::shared_ptr<access::Module> moduleOf(access::ObjectFile &Object) {
  return asModule(share(access::moduleOf(Object)));
}

ModuleRef refTo(access::Module &Owner) {
  return std::make_shared<WatchedModule>(Owner, access::watch(Owner));
}

std::shared_ptr<access::Module> keepAlive(const HostModule &Module) {
  return asModule(Module.keepAlive());
}

void provideSection(access::Section &Which, OwnedBytes Content,
                    access::DataExtractor &Into) {
  struct Lent : access::LentBytes {
    std::shared_ptr<const void> Owner;
  };
  auto *New = new Lent;
  New->Data = Content.Data;
  New->Owner = std::move(Content.Owner);
  access::provideSection(Which, New, Into);
}

} // namespace fastindex::plugin::bridge
