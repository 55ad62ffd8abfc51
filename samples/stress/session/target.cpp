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

/// The tensor cores draw the most power, but a card reaches its limit only while its memory works too. Both
/// keep to a few blocks. The cipher's short kernels come next, and Mandelbrot's many blocks fill what is
/// left.
int urgencyOf(Kind kind) {
  if (kind == Kind::Tensor) return 3;
  if (kind == Kind::Memory) return 2;
  return kind == Kind::Cipher ? 1 : 0;
}

}  // namespace

Target cpuTarget(const MemoryShare& share, int workloads) {
  const int threads = (mandelbrot::availableThreads() + workloads - 1) / workloads;
  // Touching new memory can be slower than 1 GB/s, and a run ends only between two chunks.
  const MemoryShare sliced{share.percent, share.bytes, std::min(share.chunkBytes, std::size_t{64} << 20)};
  const auto prepare = [threads, sliced](Kind kind) {
    return kind == Kind::Cipher ? cipherWorkloadOnCpu(threads)
                                : workloadOn(openCpuQueue(threads), kind, sliced);
  };
  return {"cpu", processorName(), prepare, processorSensors(), kCpuLimit};
}

Target gpuTarget(int device, const MemoryShare& share, int workloads) {
  const auto prepare = [device, share, workloads](Kind kind) {
    std::unique_ptr<GpuQueue> queue = openGpuQueue(device, {urgencyOf(kind), workloads == 1});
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
