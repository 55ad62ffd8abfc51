#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "devices/queue.hpp"

namespace chaoscrypt::stress {

enum class Kind { Mandelbrot, Cipher, Memory, Tensor };
inline constexpr Kind kKinds[] = {Kind::Mandelbrot, Kind::Cipher, Kind::Memory, Kind::Tensor};

inline const char* nameOf(Kind kind) {
  constexpr const char* kNames[] = {"mandelbrot", "cipher", "memory", "tensor"};
  return kNames[static_cast<int>(kind)];
}

struct Round {
  std::uint64_t frames = 0;  ///< Checked in full: pictures, round trips, chunks of memory, or products.
  std::uint64_t wrong = 0;   ///< Values that differ from the CPU's.
};

/// Of the memory that a workload tests, if that is its job.
struct Coverage {
  std::size_t takenBytes = 0;
  std::size_t testedBytes = 0;  ///< Checked at least once.
};

class Workload {
 public:
  Workload() = default;
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  virtual ~Workload() = default;

  /// Does `turns` short pieces of work, and waits for their checks. An injected fault is one flipped bit in
  /// the device's data, which is found by the time the next frame is counted.
  virtual Round run(int turns, bool injectFault) = 0;
  virtual Coverage coverage() const { return {}; }
};

struct MemoryShare {
  int percent = 90;                  ///< Of what is free.
  std::optional<std::size_t> bytes;  ///< In place of the share.
  std::size_t chunkBytes = 1 << 30;  ///< One allocation, and one turn.
};

std::unique_ptr<Workload> mandelbrotWorkload(std::unique_ptr<Queue> queue);
std::unique_ptr<Workload> cipherWorkloadOnCpu(int threads);
std::unique_ptr<Workload> cipherWorkloadOnGpu(std::unique_ptr<GpuQueue> queue);
std::unique_ptr<Workload> memoryWorkload(std::unique_ptr<Queue> queue, const MemoryShare& share);
std::unique_ptr<Workload> tensorWorkload(std::unique_ptr<Queue> queue);

}  // namespace chaoscrypt::stress
