// YuNet, described once for every back end.
//
// Its input is B, G and R from 0 to 255, with sides that are multiples of kNetworkStep. The stem halves it,
// and each of kSteps follows in order. Every 3x3 convolution sees zeros beyond the edges of its own input.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::detect {

inline constexpr int kNetworkStep = 32;

/// A 3x3 convolution from the colours at every second pixel, and a ReLU. Cell x has its centre on pixel 2x.
inline constexpr int kStemChannels = 16;
inline constexpr int kStem = -1;  ///< As the source of a step.
inline constexpr int kNoStep = -2;

/// A 1x1 convolution, then a depthwise 3x3, each with a bias. A ReLU follows, except in a head.
struct Step {
  int source;   ///< The step whose output it reads.
  bool pools;   ///< It reads the greatest of each 2x2 cells.
  int coarser;  ///< The step whose output, with each cell doubled both ways, is added to what it reads.
  int inputs;
  int outputs;
  int stride;  ///< The pixels along one side of a cell.
};

/// The channels of a head. candidateAt() in backend.hpp gives their meaning.
enum HeadChannel { kIsFace, kIsObject, kCentreX, kCentreY, kLogWidth, kLogHeight, kHeadChannels };

inline constexpr std::array<Step, 17> kSteps{{
    {kStem, false, kNoStep, 16, 16, 2},
    {0, true, kNoStep, 16, 16, 4},
    {1, false, kNoStep, 16, 32, 4},
    {2, false, kNoStep, 32, 32, 4},
    {3, false, kNoStep, 32, 64, 4},
    {4, true, kNoStep, 64, 64, 8},
    {5, false, kNoStep, 64, 64, 8},
    {6, true, kNoStep, 64, 64, 16},
    {7, false, kNoStep, 64, 64, 16},
    {8, true, kNoStep, 64, 64, 32},
    {9, false, kNoStep, 64, 64, 32},
    // The neck, from coarse to fine.
    {10, false, kNoStep, 64, 64, 32},
    {8, false, 11, 64, 64, 16},
    {6, false, 12, 64, 64, 8},
    // The heads.
    {13, false, kNoStep, 64, kHeadChannels, 8},
    {12, false, kNoStep, 64, kHeadChannels, 16},
    {11, false, kNoStep, 64, kHeadChannels, 32},
}};
inline constexpr int kFirstHead = 14;

/// As ONNX lays it out: [output][input][row][column], where a depthwise one has a single input.
struct Convolution {
  std::vector<float> weights;
  std::vector<float> bias;
};

struct Weights {
  struct OfStep {
    Convolution pointwise;
    Convolution depthwise;
  };

  Convolution stem;
  std::array<OfStep, kSteps.size()> steps;
};

/// From the bytes of an ONNX file. Throws a FileError for `name` unless they hold this very network.
Weights readWeights(ByteSpan model, const std::string& name);

/// The same from a file, or from kFaceModel if the path is empty. Throws unless canFindFaces().
Weights loadWeights(const std::string& modelPath = "");

}  // namespace chaoscrypt::detect
