#pragma once

#include <new>

#include "chaoscrypt/error.hpp"
#include "opencv2/chaoscrypt/error.hpp"

namespace cv::chaoscrypt {

namespace engine = ::chaoscrypt;

ErrorCode codeOf(engine::ErrorCode code);
[[noreturn]] void raise(const engine::Error& error, const char* function);
[[noreturn]] void raiseNoMemory(const char* function);
[[noreturn]] void refuseArgument(const std::string& message);

/// Runs the body of a public function, and turns the engine's errors into cv::Exceptions.
template <class Body>
auto guard(const char* function, Body&& body) {
  try {
    return body();
  } catch (const engine::Error& error) {
    raise(error, function);
  } catch (const std::bad_alloc&) {
    raiseNoMemory(function);
  }
}

}  // namespace cv::chaoscrypt
