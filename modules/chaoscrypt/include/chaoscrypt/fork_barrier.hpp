// Keeps fork() from copying a lock that another thread holds.
#pragma once

namespace chaoscrypt {

/// While one exists on any thread, fork() waits. A child has only the thread that forked, so it would wait
/// for ever on a lock, ours or OpenSSL's, that another thread held at that moment. They may nest, but none
/// may be held while waiting for a thread that has yet to make one.
class ForkBarrier {
 public:
  ForkBarrier();
  ForkBarrier(const ForkBarrier&) = delete;
  ForkBarrier& operator=(const ForkBarrier&) = delete;
  ~ForkBarrier();
};

}  // namespace chaoscrypt
