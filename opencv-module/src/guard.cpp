#include "guard.hpp"

namespace cv::chaoscrypt {
namespace {

static_assert(+ERROR_BAD_ARGUMENT == Error::StsBadArg && +ERROR_SYSTEM == Error::StsError &&
              +ERROR_NO_MEMORY == Error::StsNoMem && +ERROR_NO_GPU == Error::GpuNotSupported &&
              +ERROR_GPU_FAILURE == Error::GpuApiCallError);

/// OpenCV 5 types the code as its own enumeration, which can hold no value below -256.
[[noreturn]] void raiseCode(ErrorCode code, const std::string& message, const char* function) {
  Exception exception(static_cast<Error::Code>(code), message, function, "chaoscrypt", 0);
  exception.msg = format("cv::chaoscrypt::%s: %s (code %d)\n", function, message.c_str(), code);
  throw exception;
}

}  // namespace

ErrorCode codeOf(engine::ErrorCode code) {
  switch (code) {
    case engine::ErrorCode::NotEncrypted:
      return ERROR_NOT_ENCRYPTED;
    case engine::ErrorCode::WrongKey:
      return ERROR_WRONG_KEY;
    case engine::ErrorCode::Damaged:
      return ERROR_DAMAGED;
    case engine::ErrorCode::NewerFormat:
      return ERROR_NEWER_FORMAT;
    case engine::ErrorCode::ChaosRefused:
      return ERROR_CHAOS_REFUSED;
    case engine::ErrorCode::BadArgument:
      return ERROR_BAD_ARGUMENT;
    case engine::ErrorCode::LimitExceeded:
      return ERROR_LIMIT_EXCEEDED;
    case engine::ErrorCode::NoGpu:
      return ERROR_NO_GPU;
    case engine::ErrorCode::GpuFailure:
      return ERROR_GPU_FAILURE;
    case engine::ErrorCode::System:
      break;
  }
  return ERROR_SYSTEM;
}

void raise(const engine::Error& error, const char* function) {
  raiseCode(codeOf(error.code()), error.what(), function);
}

void raiseNoMemory(const char* function) {
  raiseCode(ERROR_NO_MEMORY, "out of memory.", function);
}

void refuseArgument(const std::string& message) {
  throw engine::Error(engine::ErrorCode::BadArgument, message);
}

}  // namespace cv::chaoscrypt
