// The kernels, in the compiler's own vectors. Each vector unit's file compiles them with its own
// instructions, so they call no function that the linker could share among those files.
#pragma once

#include <utility>

#include "chaoscrypt/host_device.hpp"
#include "detect/faces/cpu/kernels.hpp"

namespace chaoscrypt::detect::cpu {

/// `Unit` has a type Vector, and the most cells and vectors of channels whose sums fit its registers.
template <class Unit>
class VectorKernels {
 public:
  static constexpr Kernels table() { return tableOf(std::make_index_sequence<kSteps.size()>()); }

 private:
  using Vector = typename Unit::Vector;
  static constexpr int kLanes = sizeof(Vector) / sizeof(float);

  static constexpr int vectorsFor(int channels) {
    return channels < Unit::kVectors * kLanes ? channels / kLanes : Unit::kVectors;
  }

  template <std::size_t... Index>
  static constexpr Kernels tableOf(std::index_sequence<Index...> /*steps*/) {
    return {widen, stem, {step<kSteps[Index].inputs, padded(kSteps[Index].outputs)>...}, pool, addCoarser};
  }

  static CHAOSCRYPT_SHARED Vector load(const float* from) { return *reinterpret_cast<const Vector*>(from); }
  static CHAOSCRYPT_SHARED void store(float* to, Vector value) { *reinterpret_cast<Vector*>(to) = value; }
  static CHAOSCRYPT_SHARED Vector greater(Vector a, Vector b) { return a > b ? a : b; }

  template <int Cells, int Vectors>
  struct Sums {
    CHAOSCRYPT_SHARED void start(const float* bias) {
      CHAOSCRYPT_UNROLL
      for (int i = 0; i < Cells * Vectors; ++i)
        of[i / Vectors][i % Vectors] = load(bias + i % Vectors * kLanes);
    }

    /// Adds `Inputs` values of each cell, times their weights. The cells' values start `Pitch` apart.
    template <int Inputs, int Pitch, int Outputs>
    CHAOSCRYPT_SHARED void add(const float* values, const float* weights) {
#pragma GCC unroll 2
      for (int input = 0; input < Inputs; ++input, ++values, weights += Outputs) {
        CHAOSCRYPT_UNROLL
        for (int i = 0; i < Cells * Vectors; ++i)
          of[i / Vectors][i % Vectors] += load(weights + i % Vectors * kLanes) * values[i / Vectors * Pitch];
      }
    }

    Vector of[Cells][Vectors];
  };

  static void widen(const std::uint8_t* __restrict from, std::size_t count, float* __restrict to) {
    for (std::size_t i = 0; i < count; ++i) to[i] = from[i];
  }

  static void stem(const StemRow& given) {
    constexpr int kVectors = vectorsFor(kStemChannels);
    constexpr int kCells = Unit::kCells >= 8 ? 8 : 4;
    const StemRow row = given;
    for (int x = 0; x < row.width; x += kCells) {
      for (int channel = 0; channel < kStemChannels; channel += kVectors * kLanes) {
        Sums<kCells, kVectors> sums;
        sums.start(row.weights + 27 * kStemChannels + channel);
        for (int y = 0; y < 3; ++y) {
          sums.template add<9, 6, kStemChannels>(row.pixels[y] + 6 * x,
                                                 row.weights + 9 * y * kStemChannels + channel);
        }
        CHAOSCRYPT_UNROLL
        for (int i = 0; i < kCells * kVectors; ++i) {
          store(row.output + (x + i / kVectors) * kStemChannels + channel + i % kVectors * kLanes,
                greater(sums.of[i / kVectors][i % kVectors], Vector{}));
        }
      }
    }
  }

  /// The 3x3 convolution meets each column once, and adds it to three outputs. These two are not complete
  /// yet.
  struct Pending {
    Vector lacksTwo;
    Vector lacksOne;
  };

  /// Both convolutions for the cells from `x`, while the first one's sums are still in registers.
  template <int Inputs, int Outputs, int Cells>
  static CHAOSCRYPT_SHARED void stretch(const StepRow& row, int x, Pending* pending) {
    constexpr int kVectors = vectorsFor(Outputs);
    const Vector floor = Vector{} + row.floor;
    for (int first = 0; first < Outputs; first += kVectors * kLanes) {
      Sums<Cells, kVectors> sums{};
      if (row.input != nullptr) {
        sums.start(row.weights + Inputs * Outputs + first);
        sums.template add<Inputs, Inputs, Outputs>(row.input + x * Inputs, row.weights + first);
      }
      CHAOSCRYPT_UNROLL
      for (int vector = 0; vector < kVectors; ++vector) {
        const int channel = first + vector * kLanes;
        const float* const weights = row.weights + (Inputs + 1) * Outputs + channel;
        Vector taps[9];
        CHAOSCRYPT_UNROLL
        for (int i = 0; i < 9; ++i) taps[i] = load(weights + i * Outputs);
        Pending open = pending[channel / kLanes];
        const std::ptrdiff_t start = x * Outputs + channel;
        CHAOSCRYPT_UNROLL
        for (int cell = 0; cell < Cells; ++cell) {
          const std::ptrdiff_t at = start + cell * Outputs;
          const Vector top = load(row.older + at);
          const Vector middle = load(row.newer + at);
          const Vector bottom = sums.of[cell][vector];
          store(row.older + at, bottom);
          store(row.output + at - Outputs,
                greater(open.lacksOne + top * taps[2] + middle * taps[5] + bottom * taps[8], floor));
          open.lacksOne = open.lacksTwo + top * taps[1] + middle * taps[4] + bottom * taps[7];
          open.lacksTwo = load(weights + 9 * Outputs) + top * taps[0] + middle * taps[3] + bottom * taps[6];
        }
        pending[channel / kLanes] = open;
      }
    }
  }

  template <int Inputs, int Outputs>
  static void step(const StepRow& given) {
    const StepRow row = given;
    Pending pending[Outputs / kLanes];
    for (int channel = 0; channel < Outputs; channel += kLanes)
      pending[channel / kLanes] = {load(row.weights + (Inputs + 10) * Outputs + channel), Vector{}};
    int x = 0;
    for (; x + Unit::kCells <= row.width; x += Unit::kCells)
      stretch<Inputs, Outputs, Unit::kCells>(row, x, pending);
    for (; x + 2 <= row.width; x += 2) stretch<Inputs, Outputs, 2>(row, x, pending);
    if (x < row.width) stretch<Inputs, Outputs, 1>(row, x, pending);
    for (int channel = 0; channel < Outputs; channel += kLanes) {
      store(row.output + (row.width - 1) * Outputs + channel,
            greater(pending[channel / kLanes].lacksOne, Vector{} + row.floor));
    }
  }

  static void pool(const float* from, int channels, int width, bool first, float* to) {
    for (int x = 0; x < width; ++x, from += channels) {
      for (int channel = 0; channel < channels; channel += kLanes, from += kLanes, to += kLanes)
        store(to, greater(greater(load(from), load(from + channels)), first ? Vector{} : load(to)));
    }
  }

  static void addCoarser(const float* fine, const float* coarse, int channels, int width, float* to) {
    for (int x = 0; x < width; ++x) {
      for (int channel = 0; channel < channels; channel += kLanes, fine += kLanes, to += kLanes)
        store(to, load(fine) + load(coarse + x / 2 * channels + channel));
    }
  }
};

}  // namespace chaoscrypt::detect::cpu
