// runtime.hpp for a build without ONNX Runtime's headers.
#include "detect/models.hpp"
#include "detect/networks/runtime.hpp"

namespace chaoscrypt::detect::networks {

void requireRuntime() {
  throw MissingRuntime(ErrorCode::System,
                       "this build cannot run that finder: it was made without ONNX Runtime. Run "
                       "`scripts/get-onnxruntime` in chaoscrypt's source folder, and build again.");
}

std::unique_ptr<Session> openSession(const std::string& /*path*/) {
  requireRuntime();
  return nullptr;
}

}  // namespace chaoscrypt::detect::networks
