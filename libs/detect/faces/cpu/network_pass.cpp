#include "detect/faces/cpu/network_pass.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::detect::cpu {
namespace {

const Kernels& kernelsFor(VectorUnit unit) {
  const std::vector<VectorUnit> units = availableVectorUnits();
  if (unit == VectorUnit::Best) unit = units.front();
  if (std::find(units.begin(), units.end(), unit) == units.end())
    throw Error(ErrorCode::BadArgument, "this processor has no " + vectorUnitName(unit) + ".");
#ifdef __x86_64__
  if (unit == VectorUnit::Avx512) return kAvx512Kernels;
  if (unit == VectorUnit::Avx2 && __builtin_cpu_supports("fma")) return kAvx2Kernels;
#endif
  return kPortableKernels;
}

/// Writes the weights with the outputs innermost, then the bias, and returns their end.
template <class Place>
float* pack(const Convolution& convolution, float* to, Place placeOf) {
  const std::size_t outputs = convolution.bias.size();
  const std::size_t terms = convolution.weights.size() / outputs;
  const std::size_t pitch = padded(static_cast<int>(outputs));
  // Training leaves unused weights next to zero, and some processors are very slow with subnormal products.
  const auto flushed = [](float value) { return std::abs(value) < 1e-15F ? 0 : value; };
  std::fill_n(to, (terms + 1) * pitch, 0.F);
  for (std::size_t output = 0; output < outputs; ++output) {
    for (std::size_t term = 0; term < terms; ++term)
      to[placeOf(term) * pitch + output] = flushed(convolution.weights[output * terms + term]);
    to[terms * pitch + output] = flushed(convolution.bias[output]);
  }
  return to + (terms + 1) * pitch;
}

/// A step's output waits for the coarser steps if two others read it.
int rowsKept(int index) {
  const auto reads = [&](const Step& step) { return step.source == index || step.coarser == index; };
  return std::count_if(kSteps.begin(), kSteps.end(), reads) > 1 ? kReach / kSteps[index].stride : 1;
}

class Pass {
 public:
  Pass(const Network& network, const PassInput& input) : network_(network), input_(input) {
    std::size_t size = 0;
    const auto reserve = [&](std::size_t floats) { return std::exchange(size, size + floats); };
    pixelPitch_ = padded(3 * input.width + 1) + kWidest;
    pixels_ = reserve(3 * pixelPitch_);
    stem_ = reserve(std::size_t{kStemChannels} * input.width / 2);
    for (int index = 0; index < static_cast<int>(kSteps.size()); ++index) {
      const Step& step = kSteps[index];
      State& state = states_[index];
      state.width = input.width / step.stride;
      state.height = input.height / step.stride;
      state.pitch = static_cast<std::size_t>(state.width + 1) * padded(step.outputs);
      state.kept = std::min(rowsKept(index), state.height);
      if (step.pools || step.coarser != kNoStep)
        state.input = reserve(static_cast<std::size_t>(state.width) * step.inputs);
      state.pointwise = reserve(2 * state.pitch);
      state.output = reserve(state.kept * state.pitch) + padded(step.outputs);
    }
    memory_ = Floats(size);
    std::fill_n(at(pixels_), 3 * pixelPitch_, 0.F);
    for (const State& state : states_) std::fill_n(at(state.pointwise), 2 * state.pitch, 0.F);
  }

  /// A row of a step's output. Each reader asks for the rows in order.
  const float* row(int index, int y) {
    if (index == kStem) return stemRow(y);
    State& state = states_[index];
    for (; state.next <= y + 1; ++state.next) {
      const int next = state.next;
      network_.kernels.steps[index](
          {network_.steps[index].data(), next < state.height ? inputRow(index, next) : nullptr,
           at(state.pointwise + next % 2 * state.pitch), at(state.pointwise + (next + 1) % 2 * state.pitch),
           at(state.output + std::max(next - 1, 0) % state.kept * state.pitch), state.width,
           index < kFirstHead ? 0 : std::numeric_limits<float>::lowest()});
    }
    return at(state.output + y % state.kept * state.pitch);
  }

 private:
  /// Places are offsets into memory_.
  struct State {
    int width = 0;
    int height = 0;
    int kept = 0;
    int next = 0;  ///< The row of its input.
    std::size_t pitch = 0;
    std::size_t input = 0;
    std::size_t pointwise = 0;
    std::size_t output = 0;
  };

  float* at(std::size_t offset) const { return memory_.data() + offset; }

  const float* stemRow(int y) {
    const auto pixels = [&](int line) { return at(pixels_ + (line + 3) % 3 * pixelPitch_ + kWidest); };
    for (const int line : {2 * y, 2 * y + 1}) input_.fill(line, pixels(line));
    network_.kernels.stem({(input_.isBgr ? network_.stemForBgr : network_.stemForRgb).data(),
                           {pixels(2 * y - 1) - 3, pixels(2 * y) - 3, pixels(2 * y + 1) - 3},
                           at(stem_),
                           input_.width / 2});
    return at(stem_);
  }

  const float* inputRow(int index, int y) {
    const Step& step = kSteps[index];
    const int width = states_[index].width;
    float* const input = at(states_[index].input);
    if (step.pools) {
      for (const int half : {0, 1})
        network_.kernels.pool(row(step.source, 2 * y + half), step.inputs, width, half == 0, input);
    } else if (step.coarser != kNoStep) {
      const float* const coarse = row(step.coarser, y / 2);
      network_.kernels.addCoarser(row(step.source, y), coarse, step.inputs, width, input);
    } else {
      return row(step.source, y);
    }
    return input;
  }

  const Network& network_;
  const PassInput& input_;
  Floats memory_;
  std::size_t pixelPitch_;
  std::size_t pixels_;
  std::size_t stem_;
  std::array<State, kSteps.size()> states_;
};

}  // namespace

Network::Network(const Weights& weights, VectorUnit unit)
    : kernels(kernelsFor(unit)), stemForBgr(28 * kStemChannels), stemForRgb(28 * kStemChannels) {
  pack(weights.stem, stemForBgr.data(), [](std::size_t term) { return term % 9 * 3 + term / 9; });
  pack(weights.stem, stemForRgb.data(), [](std::size_t term) { return term % 9 * 3 + 2 - term / 9; });
  const auto inOrder = [](std::size_t term) { return term; };
  for (std::size_t i = 0; i < kSteps.size(); ++i) {
    steps[i] = Floats(static_cast<std::size_t>(kSteps[i].inputs + 11) * padded(kSteps[i].outputs));
    pack(weights.steps[i].depthwise, pack(weights.steps[i].pointwise, steps[i].data(), inOrder), inOrder);
  }
}

void runNetwork(const Network& network, const PassInput& input, const HeadReader& read) {
  Pass pass(network, input);
  for (int top = 0; top < input.height; top += kNetworkStep) {
    for (int head = kFirstHead; head < static_cast<int>(kSteps.size()); ++head) {
      const int stride = kSteps[head].stride;
      for (int y = top / stride; y < (top + kNetworkStep) / stride; ++y) read(stride, y, pass.row(head, y));
    }
  }
}

}  // namespace chaoscrypt::detect::cpu
