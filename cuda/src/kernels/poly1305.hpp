#pragma once

#include "kernels/unit.hpp"

/// Poly1305 (RFC 8439, section 2.5) across one warp. The tag of n blocks is the sum of block i times r^(n -
/// i). Each lane takes a run of k blocks by Horner's rule, lane 0 the last, and lane l then multiplies by
/// r^(k l). No branch depends on a secret.
namespace chaoscrypt::cuda::poly1305 {

inline constexpr std::uint32_t kLanes = kWarp;
inline constexpr std::uint32_t kLimbMask = (1U << 26) - 1;

/// A number modulo 2^130 - 5, in limbs of 26 bits that may run a little over.
struct Number {
  std::uint32_t limbs[5];
};

/// `top` is the bits from 128 on.
CHAOSCRYPT_SHARED Number fromUnit(const Unit& unit, std::uint32_t top) {
  const std::uint32_t* const w = unit.words;
  return {{w[0] & kLimbMask, funnelRight(w[0], w[1], 26) & kLimbMask, funnelRight(w[1], w[2], 20) & kLimbMask,
           funnelRight(w[2], w[3], 14) & kLimbMask, funnelRight(w[3], top, 8)}};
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

/// No limb is above 5 / 4 of 2^26: then every carry, and 5 times the last, fits 32 bits.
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

/// A number in words of 32 bits, the last of which is at most 6. Multiplying it by r, whose clamped bits
/// spare most carries, takes two thirds of the instructions that limbs do.
struct Wide {
  Unit low;
  std::uint32_t top;
};

CHAOSCRYPT_SHARED void add(Wide& sum, const Wide& addend) {
  std::uint32_t* const a = sum.low.words;
  const std::uint32_t* const b = addend.low.words;
#ifdef __CUDA_ARCH__
  asm("add.cc.u32 %0, %0, %5;\n"
      "addc.cc.u32 %1, %1, %6;\n"
      "addc.cc.u32 %2, %2, %7;\n"
      "addc.cc.u32 %3, %3, %8;\n"
      "addc.u32 %4, %4, %9;"
      : "+r"(a[0]), "+r"(a[1]), "+r"(a[2]), "+r"(a[3]), "+r"(sum.top)
      : "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]), "r"(addend.top));
#else
  std::uint64_t carry = 0;
  for (int i = 0; i < 4; ++i, carry >>= 32)
    a[i] = static_cast<std::uint32_t>(carry += std::uint64_t{a[i]} + b[i]);
  sum.top += addend.top + static_cast<std::uint32_t>(carry);
#endif
}

/// The product's last word is at most 4.
CHAOSCRYPT_SHARED Wide multiplyByKey(const Wide& a, const Unit& key) {
  const std::uint32_t* const r = key.words;
  // The upper words of r are multiples of 4, and 2^130 is 5.
  const auto wrapped = [r](int i) { return r[i % 4] + (r[i % 4] >> 2); };
  std::uint64_t columns[4] = {};
  CHAOSCRYPT_UNROLL
  for (int k = 0; k < 4; ++k) {
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 4; ++i)
      addProduct(columns[k], a.low.words[i], i <= k ? r[(k - i) & 3] : wrapped(k - i + 4));
    if (k > 0) addProduct(columns[k], a.top, wrapped(k));
  }
  const auto low = [&](int k) { return static_cast<std::uint32_t>(columns[k]); };
  const auto high = [&](int k) { return static_cast<std::uint32_t>(columns[k] >> 32); };
  const std::uint32_t top = a.top * r[0] + high(3);
  addProduct(columns[0], top >> 2, 5);
  Wide product{{{low(0), low(1), low(2), low(3)}}, top & 3};
  add(product, {{{0, high(0), high(1), high(2)}}, 0});
  return product;
}

/// The message has `blocks()` blocks, which `any(i)` gives; `whole(i)` is a quicker way to all but the last
/// two. The last lane's run lies before them all, so by starting from 1 it works out r^k.
template <class Message>
CHAOSCRYPT_SHARED Number laneRun(const Unit& keyR, const Message& message, std::uint32_t lane) {
  const std::uint32_t* const w = keyR.words;
  const Unit r{{w[0] & 0x0fffffff, w[1] & 0x0ffffffc, w[2] & 0x0ffffffc, w[3] & 0x0ffffffc}};
  const std::uint32_t length = (message.blocks() + kLanes - 2) / (kLanes - 1);
  const std::uint32_t end = message.blocks() - lane * length;  // Places before the message wrap around.
  Wide sum{{{lane == kLanes - 1 ? 1U : 0U, 0, 0, 0}}, 0};
  std::uint32_t i = end - length;
  Wide block{};  // Loaded a turn ahead. It stays zero until the run enters the message.
  if (i < message.blocks()) block = message.whole(i);
  CHAOSCRYPT_UNROLL_BY(2)
  for (std::uint32_t left = length; left > 2; --left) {
    add(sum, block);
    if (++i < message.blocks()) block = message.whole(i);
    sum = multiplyByKey(sum, r);
  }
  CHAOSCRYPT_ROLLED
  for (; i != end; ++i) {
    if (i < message.blocks()) add(sum, message.any(i));
    sum = multiplyByKey(sum, r);
  }
  return fromUnit(sum.low, sum.top);
}

/// One lane's share of the sum. The whole warp must call it, each thread with its own lane.
template <class Message>
CHAOSCRYPT_SHARED Number laneShare(const Unit& keyR, const Message& message, std::uint32_t lane) {
  Number share = laneRun(keyR, message, lane);
  Number power{};
  CHAOSCRYPT_ROLLED
  for (std::uint32_t bit = 1; bit < kLanes; bit *= 2) {
#ifdef __CUDA_ARCH__
    // The last lane takes every factor, so it squares its power each time.
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 5; ++i) power.limbs[i] = __shfl_sync(~0U, share.limbs[i], kLanes - 1);
#else
    power = bit == 1 ? laneRun(keyR, message, kLanes - 1) : multiply(power, power);
#endif
    if ((lane & bit) != 0) share = multiply(share, power);
  }
  return lane == kLanes - 1 ? Number{} : share;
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
