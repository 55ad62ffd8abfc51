#pragma once

#include "kernels/unit.hpp"

/// Poly1305 (RFC 8439, section 2.5) across one warp. The tag of n blocks is the sum of block i times r^(n -
/// i), so lane l takes every 32nd block, by Horner's rule in r^32, and ends with r^(l + 1). No branch depends
/// on a secret.
namespace chaoscrypt::cuda::poly1305 {

inline constexpr std::uint32_t kLanes = 32;
inline constexpr std::uint32_t kLimbMask = (1U << 26) - 1;

/// A number modulo 2^130 - 5, in limbs of 26 bits that may run a little over.
struct Number {
  std::uint32_t limbs[5];
};

/// `top` is bit 128.
CHAOSCRYPT_SHARED Number fromUnit(const Unit& unit, std::uint32_t top) {
  const std::uint32_t* const w = unit.words;
  return {{w[0] & kLimbMask, funnelRight(w[0], w[1], 26) & kLimbMask, funnelRight(w[1], w[2], 20) & kLimbMask,
           funnelRight(w[2], w[3], 14) & kLimbMask, funnelRight(w[3], top, 8)}};
}

CHAOSCRYPT_SHARED Number add(Number a, const Number& b) {
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 5; ++i) a.limbs[i] += b.limbs[i];
  return a;
}

/// One instruction. Written as a 64-bit sum, even in PTX, it is regrouped into a product and two additions.
CHAOSCRYPT_SHARED void addProduct(std::uint64_t& sum, std::uint32_t a, std::uint32_t b) {
#ifdef __CUDA_ARCH__
  asm("{ .reg .u32 low, high;\n"
      "mov.b64 {low, high}, %0;\n"
      "mad.lo.cc.u32 low, %1, %2, low;\n"
      "madc.hi.u32 high, %1, %2, high;\n"
      "mov.b64 %0, {low, high}; }"
      : "+l"(sum)
      : "r"(a), "r"(b));
#else
  sum += std::uint64_t{a} * b;
#endif
}

/// `b` is a product or a block, and `a` at most the sum of two: then every carry, and 5 times the last, fits
/// 32 bits.
CHAOSCRYPT_SHARED Number multiply(const Number& a, const Number& b) {
  Number product;
  std::uint32_t carry = 0;
  CHAOSCRYPT_UNROLL
  for (int k = 0; k < 5; ++k) {
    std::uint64_t column = carry;
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 5; ++i) {
      const std::uint32_t factor = i <= k ? b.limbs[(k - i + 5) % 5] : 5 * b.limbs[(k - i + 5) % 5];
      addProduct(column, a.limbs[i], factor);
    }
    product.limbs[k] = static_cast<std::uint32_t>(column) & kLimbMask;
    carry = static_cast<std::uint32_t>(column >> 26);
  }
  product.limbs[0] += 5 * carry;
  product.limbs[1] += product.limbs[0] >> 26;
  product.limbs[0] &= kLimbMask;
  return product;
}

/// One lane's share of the sum. The message has `blocks()` blocks, which `any(i)` gives; `whole(i)` is a
/// quicker way to those that are not among the last 32. The whole warp must call it, each thread with its own
/// lane.
template <class Message>
CHAOSCRYPT_SHARED Number laneShare(const Unit& keyR, const Message& message, std::uint32_t lane) {
  const std::uint32_t* const w = keyR.words;
  Number stride = fromUnit({{w[0] & 0x0fffffff, w[1] & 0x0ffffffc, w[2] & 0x0ffffffc, w[3] & 0x0ffffffc}}, 0);
  Number power = stride;
  CHAOSCRYPT_ROLLED
  for (std::uint32_t bit = 1; bit < kLanes; bit *= 2) {
    if ((lane & bit) != 0) power = multiply(power, stride);
#ifdef __CUDA_ARCH__
    // The last lane takes every factor, so it has just squared the stride.
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 5; ++i) stride.limbs[i] = __shfl_sync(~0U, power.limbs[i], kLanes - 1);
#else
    stride = multiply(stride, stride);
#endif
  }
  if (lane >= message.blocks()) return {};
  const std::uint32_t last = message.blocks() - 1 - lane;
  Number sum{};
  for (std::uint32_t i = last % kLanes; i < last; i += kLanes)
    sum = multiply(add(sum, message.whole(i)), stride);
  return multiply(add(sum, message.any(last)), power);
}

/// Limbs of 32 shares stay below 2^32.
CHAOSCRYPT_SHARED void addShare(Number& total, const Number& share) {
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 5; ++i) {
#ifdef __CUDA_ARCH__
    atomicAdd(&total.limbs[i], share.limbs[i]);
#else
    total.limbs[i] += share.limbs[i];
#endif
  }
}

/// Adds `carry` and brings every limb below 2^26. Returns what runs over 2^130.
CHAOSCRYPT_SHARED std::uint32_t propagate(Number& number, std::uint32_t carry) {
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 5; ++i) {
    carry += number.limbs[i];
    number.limbs[i] = carry & kLimbMask;
    carry >>= 26;
  }
  return carry;
}

CHAOSCRYPT_SHARED Unit tag(Number total, const Unit& keyS) {
  // Folding what runs over can itself run over, once, and only from a small remainder.
  propagate(total, 5 * propagate(total, 5 * propagate(total, 0)));
  // Now below 2^130. From 2^130 - 5 on, adding 5 and dropping bit 130 subtracts the modulus.
  Number trial = total;
  propagate(total, 5 * propagate(trial, 5));

  Unit result;
  std::uint64_t carry = 0;
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 4; ++i) {
    carry += std::uint64_t{total.limbs[i] >> (6 * i) | total.limbs[i + 1] << (26 - 6 * i)} + keyS.words[i];
    result.words[i] = static_cast<std::uint32_t>(carry);
    carry >>= 32;
  }
  return result;
}

}  // namespace chaoscrypt::cuda::poly1305
