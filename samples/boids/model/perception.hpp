#pragma once

#include "model/world.hpp"

namespace chaoscrypt::boids {

/// Sums over an agent's neighbours, without itself.
struct Neighbourhood {
  float count;
  Vector velocity;
  Vector offset;
  Vector push;  ///< Away from those within the safety radius.
};

/// How many others an agent looked at in a step, and how many of them were within its view.
struct alignas(8) Sightings {
  std::uint32_t candidates;
  std::uint32_t neighbours;
};

/// The arithmetic of a Perception of one agent. The CPU has another, with one agent in each vector lane.
struct OneAgent {
  using Word = std::uint32_t;
  using Float = float;

  static CHAOSCRYPT_SHARED Float asSigned(Word word) {
    return static_cast<float>(static_cast<std::int32_t>(word));
  }
  /// Never a fused multiply-add, so that a CPU and a GPU agree on who is a neighbour.
  static CHAOSCRYPT_SHARED Float squaredLength(Float x, Float y) {
#ifdef __CUDA_ARCH__
    return __fadd_rn(__fmul_rn(x, x), __fmul_rn(y, y));
#else
    return x * x + y * y;
#endif
  }
  static CHAOSCRYPT_SHARED Float divide(float a, Float b) {
#ifdef __CUDA_ARCH__
    return __fdividef(a, b);
#else
    return a / b;
#endif
  }
  static CHAOSCRYPT_SHARED bool any(bool seen) {
    return seen;
  }
  static CHAOSCRYPT_SHARED float lane(Float value, std::uint32_t /*index*/) {
    return value;
  }
};

/// Adds up the candidates that an agent can see. The agent itself must be shown once, like any other: taking
/// it out at the end spares a comparison in the innermost loop.
template <class Lanes>
class Perception {
 public:
  using Word = typename Lanes::Word;
  using Float = typename Lanes::Float;

  CHAOSCRYPT_SHARED Perception(const World& world, const Word& x, const Word& y)
      : x_(x), y_(y), unit_(world.unit), safetySquared_(world.safetyRadius * world.safetyRadius) {}

  /// Has no branch: for candidates from the grid, of which a third are neighbours.
  CHAOSCRYPT_SHARED void show(const Agent& other) { add(offsetTo(other), other); }

  /// The same result, sooner if few candidates are neighbours.
  CHAOSCRYPT_SHARED void showLikelyFar(const Agent& other) {
    const Offset offset = offsetTo(other);
    if (Lanes::any(offset.squared < 1.0F)) add(offset, other);
  }

  CHAOSCRYPT_SHARED Neighbourhood result(const Agent& self, std::uint32_t lane = 0) const {
    return {Lanes::lane(count_, lane) - 1,
            {Lanes::lane(vx_, lane) - self.vx, Lanes::lane(vy_, lane) - self.vy},
            {Lanes::lane(dx_, lane), Lanes::lane(dy_, lane)},
            {Lanes::lane(pushX_, lane), Lanes::lane(pushY_, lane)}};
  }

 private:
  struct Offset {
    Float x;
    Float y;
    Float squared;
  };

  CHAOSCRYPT_SHARED Offset offsetTo(const Agent& other) const {
    const Float x = Lanes::asSigned(other.x - x_) * unit_.x;
    const Float y = Lanes::asSigned(other.y - y_) * unit_.y;
    return {x, y, Lanes::squaredLength(x, y)};
  }

  CHAOSCRYPT_SHARED void add(const Offset& offset, const Agent& other) {
    const Float zero{};
    const Float seen = offset.squared < 1.0F ? zero + 1.0F : zero;
    count_ += seen;
    vx_ += seen * other.vx;
    vy_ += seen * other.vy;
    dx_ += seen * offset.x;
    dy_ += seen * offset.y;
    // The push is 0 at the safety radius, grows as 1 / distance within it, and stays finite at distance 0.
    constexpr float kSoftening = 1e-3F;
    const Float excess = Lanes::divide(safetySquared_, offset.squared + kSoftening) - 1.0F;
    const Float strength = excess > zero ? excess : zero;
    pushX_ -= strength * offset.x;
    pushY_ -= strength * offset.y;
  }

  Word x_;
  Word y_;
  Float count_{};
  Float vx_{};
  Float vy_{};
  Float dx_{};
  Float dy_{};
  Float pushX_{};
  Float pushY_{};
  Vector unit_;
  float safetySquared_;
};

}  // namespace chaoscrypt::boids
