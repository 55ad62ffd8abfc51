#pragma once

#include <cstdint>

#include "chaoscrypt/cuda/planner.hpp"
#include "chaoscrypt/host_device.hpp"

// The headers in this folder are the kernels' bodies. They also compile for the host, where tests run them
// under sanitizers. A body that needs barriers takes a Block, whose each(step) runs step(thread) and then
// waits for all. Its eachInWarps(step) waits for the thread's own warp, its eachAlone(step) does not wait,
// and its Registers<T> keep a T for each thread between steps.
namespace chaoscrypt::cuda {

/// What one aligned access moves.
template <std::uint32_t Words>
struct alignas(4 * Words) Packet {
  std::uint32_t words[Words];
};
using Unit = Packet<kUnitBytes / 4>;

CHAOSCRYPT_SHARED Unit loadUnit(const std::uint8_t* from) {
#ifdef __CUDA_ARCH__
  const uint4 value = *reinterpret_cast<const uint4*>(from);
  return {{value.x, value.y, value.z, value.w}};
#else
  return *reinterpret_cast<const Unit*>(from);
#endif
}

/// From global memory that is read once, so that it leaves the permutation table in the cache.
CHAOSCRYPT_SHARED Unit loadPixels(const std::uint8_t* from) {
#ifdef __CUDA_ARCH__
  Unit unit;
  asm volatile("ld.global.L1::no_allocate.v4.u32 {%0, %1, %2, %3}, [%4];"
               : "=r"(unit.words[0]), "=r"(unit.words[1]), "=r"(unit.words[2]), "=r"(unit.words[3])
               : "l"(__cvta_generic_to_global(from)));
  return unit;
#else
  return loadUnit(from);
#endif
}

CHAOSCRYPT_SHARED void storeUnit(std::uint8_t* to, const Unit& unit) {
#ifdef __CUDA_ARCH__
  *reinterpret_cast<uint4*>(to) = make_uint4(unit.words[0], unit.words[1], unit.words[2], unit.words[3]);
#else
  *reinterpret_cast<Unit*>(to) = unit;
#endif
}

CHAOSCRYPT_SHARED std::uint32_t misalignment(const std::uint8_t* address) {
  return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(address) % kUnitBytes);
}

/// The low word of the pair, shifted right by up to 31 bits.
CHAOSCRYPT_SHARED std::uint32_t funnelRight(std::uint32_t low, std::uint32_t high, std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __funnelshift_r(low, high, bits);
#else
  return static_cast<std::uint32_t>((std::uint64_t{high} << 32 | low) >> bits);
#endif
}

/// By 1 to 31 bits. On the GPU a permutation of bytes is a little quicker, where one will do.
CHAOSCRYPT_SHARED std::uint32_t rotateLeft(std::uint32_t word, std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  if (bits % 8 == 0) return __byte_perm(word, 0, 0x32103210 >> (16 - bits / 2) & 0xffff);
#endif
  return funnelRight(word, word, 32 - bits);
}

/// Element `i` of a word. On the GPU a dot product picks it: shifts and masks would queue for the pipe that
/// ChaCha20 fills.
template <class Element>
CHAOSCRYPT_SHARED std::uint32_t elementOf(std::uint32_t word, std::uint32_t i) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(Element) == 1) return __dp4a(word, 1U << (8 * i), 0U);
  if constexpr (sizeof(Element) == 2) return __dp2a_lo(word, 1U << (8 * i), 0U);
#endif
  return static_cast<Element>(word >> (8 * sizeof(Element) * i));
}

/// The 16 bytes that start `skip` bytes into two neighbouring units. Selects, since registers cannot be
/// indexed.
CHAOSCRYPT_SHARED Unit straddle(const Unit& low, const Unit& high, std::uint32_t skip) {
  std::uint32_t words[8] = {low.words[0],  low.words[1],  low.words[2],  low.words[3],
                            high.words[0], high.words[1], high.words[2], high.words[3]};
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 6; ++i) words[i] = (skip & 8) != 0 ? words[i + 2] : words[i];
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 5; ++i) words[i] = (skip & 4) != 0 ? words[i + 1] : words[i];
  Unit unit;
  CHAOSCRYPT_UNROLL
  for (int i = 0; i < 4; ++i) unit.words[i] = funnelRight(words[i], words[i + 1], 8 * (skip & 3));
  return unit;
}

CHAOSCRYPT_SHARED std::uint32_t fetchAndIncrement(std::uint32_t& counter) {
#ifdef __CUDA_ARCH__
  return atomicAdd(&counter, 1);
#else
  return counter++;
#endif
}

/// Tells the compiler what it cannot know of a pointer that came from memory, which gets it faster accesses.
template <class T>
CHAOSCRYPT_SHARED T* inGlobalMemory(T* pointer) {
#ifdef __CUDA_ARCH__
  __builtin_assume(__isGlobal(pointer));
#endif
  return pointer;
}

CHAOSCRYPT_SHARED void prefetch([[maybe_unused]] const std::uint8_t* address) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" : : "l"(__cvta_generic_to_global(address)));
#endif
}

/// The low word, read past the first-level cache, where a value that is read too early would stay.
CHAOSCRYPT_SHARED std::uint32_t peek(const std::uint64_t& word) {
#ifdef __CUDA_ARCH__
  return __ldcg(reinterpret_cast<const std::uint32_t*>(&word));
#else
  return static_cast<std::uint32_t>(word);
#endif
}

/// From Hopper on, a kernel may start while the one before it on its stream still runs. Until this call it
/// must write no global memory, and rely on nothing that a kernel writes there.
CHAOSCRYPT_SHARED void awaitEarlierKernels() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" : : : "memory");
#endif
}

/// The next kernel starts, as room allows, once every block of this one has called this or ended.
CHAOSCRYPT_SHARED void admitNextKernel() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

template <class Number>
CHAOSCRYPT_SHARED Number lesser(Number a, Number b) {
  return a < b ? a : b;
}

}  // namespace chaoscrypt::cuda
