#include "session/target.hpp"

#include "chaoscrypt/error.hpp"
#include "mandelbrot/cpu_escape.hpp"
#include "sensors/nvml.hpp"
#include "sensors/processor.hpp"

namespace chaoscrypt::stress {
namespace {

/// Many CPUs are built to run at 95 degrees under load.
constexpr double kCpuLimit = 100;
constexpr double kGpuLimit = 90;

std::unique_ptr<Workload> workloadOn(std::unique_ptr<Queue> queue, Kind kind, const MemoryShare& share) {
  if (kind == Kind::Mandelbrot) return mandelbrotWorkload(std::move(queue));
  return kind == Kind::Memory ? memoryWorkload(std::move(queue), share) : tensorWorkload(std::move(queue));
}

}  // namespace

Target cpuTarget(const MemoryShare& share, int workloads) {
  const int threads = (mandelbrot::availableThreads() + workloads - 1) / workloads;
  const auto prepare = [threads, share](Kind kind) {
    return kind == Kind::Cipher ? cipherWorkloadOnCpu(threads)
                                : workloadOn(openCpuQueue(threads), kind, share);
  };
  return {"cpu", processorName(), prepare, processorSensors(), kCpuLimit};
}

Target gpuTarget(int device, const MemoryShare& share) {
  const auto prepare = [device, share](Kind kind) {
    // The tensor cores draw the most power, so they never wait; the others fill the rest of each
    // multiprocessor.
    std::unique_ptr<GpuQueue> queue = openGpuQueue(device, kind == Kind::Tensor);
    return kind == Kind::Cipher ? cipherWorkloadOnGpu(std::move(queue))
                                : workloadOn(std::move(queue), kind, share);
  };
  Target target{"gpu" + std::to_string(device), "unknown card", prepare, {}, kGpuLimit};
  try {
    target.name = cuda::deviceName(device);
    target.sensors = nvmlSensors(pciAddress(device));
  } catch (const Error& error) {
    target.sensors.excuse = "CUDA does not say which card this is";
    target.prepare = [error](Kind) -> std::unique_ptr<Workload> { throw error; };
  }
  return target;
}

}  // namespace chaoscrypt::stress
