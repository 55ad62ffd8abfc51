// Runs an ONNX model on ONNX Runtime, which is loaded when it is first needed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace chaoscrypt::detect::networks {

using Sizes = std::vector<std::int64_t>;

struct Tensor {
  Sizes sizes;
  std::vector<float> values;
};

/// A model with one input. Any number of threads may use one at a time, and a run stays on its caller's.
class Session {
 public:
  virtual ~Session() = default;

  /// A size that the model leaves open is negative.
  virtual Sizes inputSizes() const = 0;
  virtual std::optional<std::string> metadata(const char* key) const = 0;
  /// Every output. A model in half precision takes and gives floats too.
  virtual std::vector<Tensor> run(Tensor input) const = 0;
};

/// Throws MissingRuntime, or a FileError for a file that is no such model.
std::unique_ptr<Session> openSession(const std::string& path);

/// Throws MissingRuntime.
void requireRuntime();

}  // namespace chaoscrypt::detect::networks
