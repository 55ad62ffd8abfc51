// One pass of the network. Rows stream through all its steps, so that memory goes with the width alone.
#pragma once

#include <functional>
#include <memory>

#include "chaoscrypt/cpu.hpp"
#include "detect/faces/backend.hpp"
#include "detect/faces/cpu/kernels.hpp"

namespace chaoscrypt::detect::cpu {

/// No cell's result depends on a pixel that lies farther than this outside its square of kNetworkStep.
inline constexpr int kReach = 224;

/// Memory that is aligned for any vector, and not initialised.
class Floats {
 public:
  Floats() = default;
  explicit Floats(std::size_t count) : blocks_(new Block[(count + kWidest - 1) / kWidest]) {}
  float* data() const { return reinterpret_cast<float*>(blocks_.get()); }

 private:
  struct alignas(kWidest * sizeof(float)) Block {
    float values[kWidest];
  };
  std::unique_ptr<Block[]> blocks_;
};

/// The weights as the kernels read them.
struct Network {
  Network(const Weights& weights, VectorUnit unit);

  const Kernels& kernels;
  Floats stemForBgr;
  Floats stemForRgb;
  std::array<Floats, kSteps.size()> steps;
};

struct PassInput {
  int width;  ///< Both sides are multiples of kNetworkStep.
  int height;
  bool isBgr;
  /// Writes the colours of a row, and may overwrite one float more. It is called for each row in order.
  std::function<void(int y, float* to)> fill;
};

/// Gets each row of each head, with kWidest floats for a cell.
using HeadReader = std::function<void(int stride, int y, const float* cells)>;

void runNetwork(const Network& network, const PassInput& input, const HeadReader& read);

}  // namespace chaoscrypt::detect::cpu
