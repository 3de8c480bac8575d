#include "fastindex/support/InterruptWatch.h"
#include <atomic>
#include <csignal>

namespace fastindex {

static std::atomic<bool> IsTaken, WasSeen;
static struct sigaction Hosts;

static void onInterrupt(int Signal, siginfo_t *Info, void *Context) {
  WasSeen = true;
  if (Hosts.sa_flags & SA_SIGINFO)
    Hosts.sa_sigaction(Signal, Info, Context);
  else
    Hosts.sa_handler(Signal);
}

InterruptWatch::InterruptWatch() {
  if (IsTaken.exchange(true))
    return;
  struct sigaction Now = {};
  sigaction(SIGINT, nullptr, &Now);
  IsTaken = IsWatching = Now.sa_handler != SIG_DFL &&
                         Now.sa_handler != SIG_IGN &&
                         Now.sa_sigaction != onInterrupt;
  if (!IsWatching)
    return;
  Hosts = Now;
  WasSeen = false;
  Now.sa_sigaction = onInterrupt;
  Now.sa_flags |= SA_SIGINFO;
  sigaction(SIGINT, &Now, nullptr);
}

InterruptWatch::~InterruptWatch() {
  if (!IsWatching)
    return;
  struct sigaction Now = {};
  sigaction(SIGINT, nullptr, &Now);
  if (Now.sa_sigaction == onInterrupt)
    sigaction(SIGINT, &Hosts, nullptr);
  IsTaken = false;
}

bool InterruptWatch::sawSignal() const { return IsWatching && WasSeen; }

} // namespace fastindex
