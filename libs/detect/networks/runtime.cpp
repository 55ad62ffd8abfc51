#include "detect/networks/runtime.hpp"

#include <dlfcn.h>
// The library is not linked, so that one build works with Debian's, with pip's, and without either.
#define ORT_API_MANUAL_INIT
#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <mutex>

#include "detect/models.hpp"
#include "detect/modules.hpp"
#include "files/input_file.hpp"

namespace chaoscrypt::detect::networks {
namespace {

/// Protocol Buffers hold no more.
constexpr std::uint64_t kMostModelBytes = std::uint64_t{2} << 30;
constexpr auto kFloat = ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
constexpr auto kHalf = ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16;

[[noreturn]] void refuseRuntime(const std::string& cause) {
  throw MissingRuntime(ErrorCode::System,
                       "ONNX Runtime " + cause +
                           ". On Debian 13, `sudo apt install libonnxruntime-dev` gets it. On Debian 12, run "
                           "`scripts/get-onnxruntime` in chaoscrypt's source folder, and install again. "
                           "CHAOSCRYPT_ONNXRUNTIME can name a library elsewhere.");
}

void* openLibrary() {
  if (const char* named = std::getenv("CHAOSCRYPT_ONNXRUNTIME"); named != nullptr && named[0] != 0) {
    if (void* const library = dlopen(named, RTLD_NOW)) return library;
    refuseRuntime(std::string("cannot be loaded: ") + dlerror());
  }
  const std::string name = "libonnxruntime.so";
  // Its makers' name for it, and Debian's.
  for (const std::string& path :
       {besideModules(name + ".1"), name + ".1", name + ".1." + std::to_string(ORT_API_VERSION), name}) {
    if (void* const library = dlopen(path.c_str(), RTLD_NOW)) return library;
  }
  refuseRuntime("is not installed");
}

/// A failure is thrown, so it is not printed too.
void dropMessage(void* /*data*/, OrtLoggingLevel /*level*/, const char* /*category*/, const char* /*logger*/,
                 const char* /*place*/, const char* /*message*/) {}

/// Debian's build registers each operator twice when it loads its first model, and prints a harmless error
/// for each.
class Quiet {
 public:
  Quiet() { std::cerr.setstate(std::ios::failbit); }
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;
  ~Quiet() { std::cerr.clear(state_); }

 private:
  inline static std::mutex mutex;
  std::lock_guard<std::mutex> lock_{mutex};
  std::ios::iostate state_ = std::cerr.rdstate();
};

OrtEnv* startRuntime() {
  // Recent builds by its makers report to them unless this is set.
  setenv("ORT_DISABLE_TELEMETRY", "1", 1);
  const auto entry = reinterpret_cast<decltype(&OrtGetApiBase)>(dlsym(openLibrary(), "OrtGetApiBase"));
  if (entry == nullptr) refuseRuntime("is not what that library holds");
  const OrtApi* const api = entry()->GetApi(ORT_API_VERSION);
  if (api == nullptr) refuseRuntime("is older than 1." + std::to_string(ORT_API_VERSION));
  Ort::InitApi(api);
  Ort::Env started(ORT_LOGGING_LEVEL_FATAL, "chaoscrypt", dropMessage, nullptr);
  started.DisableTelemetryEvents();
  return started.release();
}

/// It is never released, since a finder can outlive this file's statics.
const Ort::Env& environment() {
  static const Ort::Env* const started = new Ort::Env(startRuntime());
  return *started;
}

Ort::SessionOptions sessionOptions() {
  Ort::SessionOptions options;
  // Callers work on several pictures at once, and a pool of threads would not survive a fork.
  options.SetIntraOpNumThreads(1);
  // The pattern of one input size does not fit the next.
  options.DisableMemPattern();
  return options;
}

class OnnxSession : public Session {
 public:
  explicit OnnxSession(const InputFile& file) : name_(file.name()) {
    const Bytes bytes = file.bytesAt(0, kMostModelBytes);
    session_ = Ort::Session(environment(), bytes.data(), bytes.size(), sessionOptions());
    if (session_.GetInputCount() != 1 || session_.GetInputTypeInfo(0).GetONNXType() != ONNX_TYPE_TENSOR)
      refuse("its input is not one picture");
    const Ort::TypeInfo input = session_.GetInputTypeInfo(0);
    type_ = input.GetTensorTypeAndShapeInfo().GetElementType();
    if (type_ != kFloat && type_ != kHalf) refuse("its input is not of floats");
    sizes_ = input.GetTensorTypeAndShapeInfo().GetShape();
    const Ort::AllocatorWithDefaultOptions allocator;
    input_ = session_.GetInputNameAllocated(0, allocator).get();
    for (std::size_t i = 0; i < session_.GetOutputCount(); ++i)
      outputs_.emplace_back(session_.GetOutputNameAllocated(i, allocator).get());
  }

  Sizes inputSizes() const override { return sizes_; }

  std::optional<std::string> metadata(const char* key) const override {
    const auto value =
        session_.GetModelMetadata().LookupCustomMetadataMapAllocated(key, Ort::AllocatorWithDefaultOptions());
    return value ? std::optional<std::string>(value.get()) : std::nullopt;
  }

  std::vector<Tensor> run(Tensor input) const override try {
    std::vector<Ort::Float16_t> halves;
    if (type_ == kHalf) halves = std::vector<Ort::Float16_t>(input.values.begin(), input.values.end());
    const auto memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
    const auto wrapped = [&](auto& values) {
      return Ort::Value::CreateTensor(memory, values.data(), values.size(), input.sizes.data(),
                                      input.sizes.size());
    };
    const Ort::Value value = type_ == kHalf ? wrapped(halves) : wrapped(input.values);
    const char* const inputName = input_.c_str();
    std::vector<const char*> names(outputs_.size());
    std::transform(outputs_.begin(), outputs_.end(), names.begin(), std::mem_fn(&std::string::c_str));
    std::vector<Tensor> results;
    for (const Ort::Value& output :
         session_.Run(Ort::RunOptions(), &inputName, &value, 1, names.data(), names.size()))
      results.push_back(tensorOf(output));
    return results;
  } catch (const Ort::Exception& error) {
    throw FileError(name_, std::string("cannot be run: ") + error.what());
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw FileError(name_, "is not a model of a known layout: " + cause + ".");
  }

  Tensor tensorOf(const Ort::Value& output) const {
    const Ort::TensorTypeAndShapeInfo info = output.GetTensorTypeAndShapeInfo();
    const auto copied = [&](const auto* values) {
      return Tensor{info.GetShape(), std::vector<float>(values, values + info.GetElementCount())};
    };
    if (info.GetElementType() == kHalf) return copied(output.GetTensorData<Ort::Float16_t>());
    if (info.GetElementType() != kFloat) refuse("an output is not of floats");
    return copied(output.GetTensorData<float>());
  }

  std::string name_;
  mutable Ort::Session session_{nullptr};
  ONNXTensorElementDataType type_ = kFloat;
  Sizes sizes_;
  std::string input_;
  std::vector<std::string> outputs_;
};

}  // namespace

void requireRuntime() {
  environment();
}

std::unique_ptr<Session> openSession(const std::string& path) {
  requireRuntime();
  const InputFile file(path);
  try {
    const Quiet quiet;
    return std::make_unique<OnnxSession>(file);
  } catch (const Ort::Exception& error) {
    throw FileError(file.name(), std::string("is not an ONNX model that can be run here: ") + error.what());
  }
}

}  // namespace chaoscrypt::detect::networks
