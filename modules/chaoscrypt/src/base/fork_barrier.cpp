#include "chaoscrypt/fork_barrier.hpp"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

namespace chaoscrypt {
namespace {

// The handlers of pthread_atfork take no argument.
std::mutex entrance;  // Held across a fork, so that busy threads cannot starve it.
std::atomic<int> threadsInside{0};
thread_local int depth = 0;

void closeAndDrain() {
  entrance.lock();
  while (threadsInside > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void reopen() {
  entrance.unlock();
}

[[maybe_unused]] const int kRegistered = pthread_atfork(closeAndDrain, reopen, reopen);

}  // namespace

ForkBarrier::ForkBarrier() {
  if (depth++ > 0) return;
  const std::lock_guard<std::mutex> lock(entrance);
  ++threadsInside;
}

ForkBarrier::~ForkBarrier() {
  if (--depth == 0) --threadsInside;
}

}  // namespace chaoscrypt
