#include "sensors/nvml.hpp"

#include <dlfcn.h>

#include <memory>

namespace chaoscrypt::stress {
namespace {

// The values of NVML's interface that are used here.
constexpr int kSuccess = 0;
constexpr int kFunctionNotFound = 13;
constexpr int kGpuTemperature = 0;
constexpr int kMultiprocessorClock = 1;
constexpr int kMemoryClock = 2;
constexpr const char* kThrottleBits[] = {
    "idle",    "application clocks", "power cap",   "hardware slowdown", "sync boost",
    "thermal", "hardware thermal",   "power brake", "display clock"};
struct Utilization {
  unsigned gpu;
  unsigned memory;
};

class Library {
 public:
  explicit Library(void* handle) : handle_(handle), status_(call("nvmlInit_v2")) {}
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  /// It stays loaded: CUDA may share it, and it may have threads.
  ~Library() {
    if (status_ == kSuccess) call("nvmlShutdown");
  }

  int status() const { return status_; }

  template <class... Arguments>
  int call(const char* name, Arguments... arguments) const {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(handle_, name));
    return function != nullptr ? function(arguments...) : kFunctionNotFound;
  }

  /// For a call whose last argument takes an unsigned number.
  template <class... Arguments>
  double number(const char* name, Arguments... arguments) const {
    unsigned value = 0;
    return call(name, arguments..., &value) == kSuccess ? value : kUnknown;
  }

  std::string describe(int status) const {
    const auto function = reinterpret_cast<const char* (*)(int)>(dlsym(handle_, "nvmlErrorString"));
    return function != nullptr ? function(status) : "error " + std::to_string(status);
  }

 private:
  void* handle_;
  int status_;
};

std::optional<std::vector<std::string>> throttleOf(const Library& nvml, void* card) {
  unsigned long long bits = 0;
  // Drivers before 535 know only the second name.
  if (nvml.call("nvmlDeviceGetCurrentClocksEventReasons", card, &bits) != kSuccess &&
      nvml.call("nvmlDeviceGetCurrentClocksThrottleReasons", card, &bits) != kSuccess) {
    return std::nullopt;
  }
  std::vector<std::string> reasons;
  for (const char* reason : kThrottleBits) {
    if ((bits & 1) != 0) reasons.emplace_back(reason);
    bits >>= 1;
  }
  if (bits != 0) reasons.emplace_back("other");
  return reasons;
}

Reading readCard(const Library& nvml, void* card) {
  Reading reading;
  Utilization utilization{};
  if (nvml.call("nvmlDeviceGetUtilizationRates", card, &utilization) == kSuccess)
    reading.load = utilization.gpu;
  reading.temperature = nvml.number("nvmlDeviceGetTemperature", card, kGpuTemperature);
  reading.power = nvml.number("nvmlDeviceGetPowerUsage", card) / 1000;
  reading.powerLimit = nvml.number("nvmlDeviceGetEnforcedPowerLimit", card) / 1000;
  reading.coreClock = nvml.number("nvmlDeviceGetClockInfo", card, kMultiprocessorClock);
  reading.memoryClock = nvml.number("nvmlDeviceGetClockInfo", card, kMemoryClock);
  reading.throttle = throttleOf(nvml, card);
  return reading;
}

Sensors none(const std::string& excuse) {
  Sensors sensors;
  sensors.excuse = excuse;
  return sensors;
}

}  // namespace

Sensors nvmlSensors(const std::string& pciAddress, const std::string& library) {
  void* const handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr)
    return none(std::string("NVML, which comes with NVIDIA's driver, did not load: ") + dlerror());
  const auto nvml = std::make_shared<Library>(handle);
  if (nvml->status() != kSuccess) return none("NVML did not start: " + nvml->describe(nvml->status()));
  void* card = nullptr;
  const int status = nvml->call("nvmlDeviceGetHandleByPciBusId_v2", pciAddress.c_str(), &card);
  if (status != kSuccess) return none("NVML has no card at " + pciAddress + ": " + nvml->describe(status));
  return {[nvml, card] { return readCard(*nvml, card); }, "NVML does not give them for this card"};
}

}  // namespace chaoscrypt::stress
