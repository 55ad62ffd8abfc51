#include "core/progress.hpp"

#include <chrono>
#include <future>

namespace chaoscrypt::plugin {

void Progress::await(const char* step, const std::function<void()>& work) {
  begin(step);
  // Its destructor waits, so that a cancelled step never outlives the data that it works on.
  std::future<void> done = std::async(std::launch::async, work);
  while (done.wait_for(std::chrono::milliseconds(80)) != std::future_status::ready) advance(kPulse);
  done.get();
}

}  // namespace chaoscrypt::plugin
