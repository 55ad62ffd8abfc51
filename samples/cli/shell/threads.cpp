#include "shell/threads.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "chaoscrypt/cpu.hpp"

namespace chaoscrypt::cli {

int processorCount() {
  return std::min(threadCount(UINT64_MAX, 0), 1024);
}

void inParallel(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next{0};
  std::exception_ptr failure;
  std::once_flag failed;
  const auto loop = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  const std::size_t wanted = std::min<std::size_t>(threads, count);
  std::vector<std::thread> others;
  others.reserve(wanted);
  while (others.size() + 1 < wanted) {
    try {
      others.emplace_back(loop);
    } catch (const std::system_error&) {
      break;  // The threads that did start do all the work.
    }
  }
  loop();
  for (std::thread& thread : others) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace chaoscrypt::cli
