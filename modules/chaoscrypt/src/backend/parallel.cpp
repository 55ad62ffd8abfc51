#include "backend/parallel.hpp"

#include <omp.h>
#include <unistd.h>

#include <exception>
#include <mutex>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt {
namespace {

// A forked child has none of its parent's OpenMP threads, and libgomp would wait for them for ever.
const pid_t kLoadedBy = getpid();

// Waking a sleeping thread costs about as much as this much work.
constexpr std::uint64_t kBytesPerThread = std::uint64_t{256} << 10;
constexpr int kMaxThreads = 1024;

}  // namespace

int threadCount(std::uint64_t bytes, int requested) {
  if (requested < 0 || requested > kMaxThreads) {
    throw Error(ErrorCode::BadArgument, "the thread count must be from 1 to 1024, or 0 for the default.");
  }
  const std::uint64_t wanted =
      requested > 0 ? requested : std::min<std::uint64_t>(bytes / kBytesPerThread, omp_get_max_threads());
  return wanted > 1 && getpid() == kLoadedBy ? static_cast<int>(wanted) : 1;
}

void onThreads(int threads, const std::function<void()>& work) {
  if (threads <= 1) return work();
  std::exception_ptr failure;
  std::mutex mutex;
#pragma omp parallel num_threads(threads) default(none) shared(work, failure, mutex)
  try {
    work();
  } catch (...) {
    const std::lock_guard<std::mutex> lock(mutex);
    if (!failure) failure = std::current_exception();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace chaoscrypt
