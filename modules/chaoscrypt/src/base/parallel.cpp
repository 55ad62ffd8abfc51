// OpenMP's threads where they are safe, and plain ones elsewhere.
#include "base/parallel.hpp"

#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <exception>
#include <fstream>
#include <mutex>
#include <sstream>
#include <thread>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt {
namespace {

// Waking a sleeping thread costs about as much as this much work.
constexpr std::uint64_t kBytesPerThread = std::uint64_t{128} << 10;
constexpr int kMaxThreads = 1024;

/// By the kernel's flag PF_FORKNOEXEC, in the seventh field after the program's name.
bool forkedBeforeLoading() {
  std::string line;
  std::getline(std::ifstream("/proc/self/stat"), line, '\0');
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  std::string skipped;
  for (int i = 0; i < 6; ++i) fields >> skipped;
  unsigned flags = 0;
  return fields >> flags && (flags & 0x40) != 0;
}

bool isCapped(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

// A forked child has none of its parent's OpenMP threads, and libgomp would wait for them for ever.
const pid_t kUnforked = forkedBeforeLoading() ? 0 : getpid();
// libgomp ends the process when it finds no memory for a thread.
const bool kMemoryCapped = isCapped(RLIMIT_AS) || isCapped(RLIMIT_DATA);

/// The threads that do start share all the work.
void onPlainThreads(int threads, const std::function<void()>& work) {
  std::vector<std::thread> others;
  others.reserve(threads);
  for (int i = 1; i < threads; ++i) {
    try {
      others.emplace_back(std::cref(work));
    } catch (const std::exception&) {
      break;
    }
  }
  work();
  for (std::thread& thread : others) thread.join();
}

void onThreads(int threads, const std::function<void()>& work, bool plain) {
  if (threads <= 1) return work();
  std::exception_ptr failure;
  std::once_flag failed;
  const std::function<void()> guarded = [&] {
    try {
      work();
    } catch (...) {
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  if (plain) {
    onPlainThreads(threads, guarded);
  } else {
#pragma omp parallel num_threads(threads) default(none) shared(guarded)
    guarded();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

int threadCount(std::uint64_t bytes, int requested) {
  if (requested < 0 || requested > kMaxThreads) {
    throw Error(ErrorCode::BadArgument, "the thread count must be from 1 to 1024, or 0 for the default.");
  }
  if (requested > 0) return requested;
  const std::uint64_t wanted = std::min<std::uint64_t>(bytes / kBytesPerThread, omp_get_max_threads());
  // Forked children are mostly workers, which share the processors among them.
  return wanted > 1 && getpid() == kUnforked ? static_cast<int>(wanted) : 1;
}

void onThreads(int threads, const std::function<void()>& work) {
  onThreads(threads, work, threads > 1 && (kMemoryCapped || getpid() != kUnforked));
}

int processorCount() {
  return std::min(threadCount(UINT64_MAX, 0), kMaxThreads);
}

void inParallel(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next{0};
  const auto loop = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  onThreads(static_cast<int>(std::min<std::size_t>(threads, count)), loop, true);
}

}  // namespace chaoscrypt
