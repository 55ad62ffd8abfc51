// The processor's back end against a plain reading of network.hpp and backend.hpp. The weights are random, so
// it needs no model.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <tuple>

#include "detect/faces/cpu_backend.hpp"
#include "detect/faces/views.hpp"

namespace chaoscrypt::detect {
namespace {

using Candidates = std::vector<Candidate>;

Weights randomWeights() {
  std::mt19937 chance(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
  const auto convolution = [&](std::size_t outputs, std::size_t terms, float gain) {
    std::uniform_real_distribution<float> number(-1, 1);
    Convolution made{std::vector<float>(outputs * terms), std::vector<float>(outputs)};
    for (float& weight : made.weights)
      weight = number(chance) * gain * std::sqrt(3.F / static_cast<float>(terms));
    for (float& bias : made.bias) bias = number(chance) / 10;
    return made;
  };
  Weights weights{convolution(kStemChannels, 27, 1.F / 128), {}};
  for (std::size_t i = 0; i < kSteps.size(); ++i) {
    weights.steps[i] = {convolution(kSteps[i].outputs, kSteps[i].inputs, 1),
                        convolution(kSteps[i].outputs, 9, i < kFirstHead ? 1.3F : 0.5F)};
  }
  return weights;
}

Image noise(int width, int height, Layout layout = Layout::Bgr) {
  std::mt19937 chance(width);
  Image image({width, height, {Sample::U8, layout}});
  std::generate_n(image.view().data, image.info().rowBytes() * height, std::ref(chance));
  return image;
}

/// Zero outside.
struct Planes {
  template <class Value>
  Planes(int columns, int rows, int depth, Value value) : width(columns), height(rows), channels(depth) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        for (int c = 0; c < channels; ++c) values.push_back(static_cast<float>(value(x, y, c)));
      }
    }
  }
  float at(int x, int y, int c) const {
    return x < 0 || y < 0 || x >= width || y >= height ? 0 : values[(y * width + x) * channels + c];
  }

  int width;
  int height;
  int channels;
  std::vector<float> values;
};

Planes sampled(ConstImageView picture, const View& view) {
  Planes level(picture.info.width, picture.info.height, 3, [&](int x, int y, int c) {
    return picture.at(x, y)[picture.info.format.isBgr() ? c : 2 - c];
  });
  const auto clamped = [&](int x, int y, int c) {
    return level.at(std::clamp(x, 0, level.width - 1), std::clamp(y, 0, level.height - 1), c);
  };
  for (int i = 0; i < view.level; ++i) {
    level = Planes((level.width + 1) / 2, (level.height + 1) / 2, 3, [&](int x, int y, int c) {
      float sum = 2;
      for (int k = 0; k < 4; ++k) sum += clamped(2 * x + k % 2, 2 * y + k / 2, c);
      return std::floor(sum / 4);
    });
  }
  return {(view.width + 31) / 32 * 32, (view.height + 31) / 32 * 32, 3, [&](int column, int row, int c) {
            const Point place =
                view.toLevel(static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F);
            double x = place.x;
            const double y = place.y;
            if (view.wraps && x >= level.width) x -= level.width;
            if (column >= view.width || row >= view.height || x < 0 || y < 0 || x >= level.width ||
                y >= level.height)
              return 0.0;
            double sum = 0;
            for (int k = 0; k < 4; ++k) {
              const int left = static_cast<int>(std::floor(x - 0.5)) + k % 2;
              const int top = static_cast<int>(std::floor(y - 0.5)) + k / 2;
              sum += clamped(left, top, c) * (1 - std::abs(left + 0.5 - x)) * (1 - std::abs(top + 0.5 - y));
            }
            return 255 * std::pow(sum / 255, view.gamma);
          }};
}

Planes convolved(const Planes& in, const Convolution& convolution, int side, int stride, float floor) {
  const auto outputs = static_cast<int>(convolution.bias.size());
  const auto inputs = static_cast<int>(convolution.weights.size()) / outputs / side / side;
  return {in.width / stride, in.height / stride, outputs, [&](int x, int y, int output) {
            float sum = convolution.bias[output];
            for (int k = 0; k < inputs * side * side; ++k) {
              sum += convolution.weights[output * inputs * side * side + k] *
                     in.at(x * stride + k % side - side / 2, y * stride + k / side % side - side / 2,
                           inputs == 1 ? output : k / side / side);
            }
            return std::max(sum, floor);
          }};
}

Candidates plainPass(const Weights& weights, const Planes& input) {
  std::vector<Planes> outputs{convolved(input, weights.stem, 3, 2, 0)};
  Candidates found;
  for (std::size_t i = 0; i < kSteps.size(); ++i) {
    const Step& step = kSteps[i];
    const Planes& from = outputs[step.source + 1];
    const Planes in(input.width / step.stride, input.height / step.stride, step.inputs,
                    [&](int x, int y, int c) {
                      if (step.pools) {
                        return std::max({from.at(2 * x, 2 * y, c), from.at(2 * x + 1, 2 * y, c),
                                         from.at(2 * x, 2 * y + 1, c), from.at(2 * x + 1, 2 * y + 1, c)});
                      }
                      return from.at(x, y, c) +
                             (step.coarser == kNoStep ? 0 : outputs[step.coarser + 1].at(x / 2, y / 2, c));
                    });
    outputs.push_back(convolved(convolved(in, weights.steps[i].pointwise, 1, 1, -INFINITY),
                                weights.steps[i].depthwise, 3, 1, i < kFirstHead ? 0 : -INFINITY));
    for (int cell = 0; i >= kFirstHead && cell < in.width * in.height; ++cell) {
      found.push_back(candidateAt(cell % in.width, cell / in.width, step.stride,
                                  &outputs.back().values[static_cast<std::size_t>(cell) * kHeadChannels]));
    }
  }
  return found;
}

void expectPlainResult(const Image& picture, const View& view, VectorUnit unit = VectorUnit::Best) {
  const Weights weights = randomWeights();
  const Candidates wanted = plainPass(weights, sampled(picture.view(), view));
  const Candidates found =
      openCpuFaces(weights, {1, Backend::OpenMp, unit})->open(picture.view())->run({view}).at(0);
  ASSERT_EQ(found.size(), wanted.size());
  for (const Candidate& a : wanted) {
    ASSERT_TRUE(std::any_of(found.begin(), found.end(),
                            [&](const Candidate& b) {
                              return std::hypot(a.centre.x - b.centre.x, a.centre.y - b.centre.y) < 0.01 &&
                                     std::abs(a.width / b.width - 1) < 1e-3 &&
                                     std::abs(a.height / b.height - 1) < 1e-3 &&
                                     std::abs(a.score - b.score) < 1e-4;
                            }))
        << "at " << a.centre.x << ", " << a.centre.y;
  }
}

Candidates inOrder(Candidates candidates) {
  std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
    return std::tie(a.centre.y, a.centre.x) < std::tie(b.centre.y, b.centre.x);
  });
  return candidates;
}

bool areEqual(const Candidates& a, const Candidates& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Candidate& p, const Candidate& q) {
    return p.centre.x == q.centre.x && p.centre.y == q.centre.y && p.width == q.width && p.score == q.score;
  });
}

TEST(FaceNetwork, EveryVectorUnitGivesThePlainResult) {
  for (const VectorUnit unit : availableVectorUnits()) {
    // The tall one outlasts the rows that a pass keeps.
    for (const auto& [width, height] : {std::pair(1, 1), {283, 33}, {20, 600}}) {
      SCOPED_TRACE(vectorUnitName(unit) + ", width " + std::to_string(width));
      expectPlainResult(noise(width, height), {0, width, height, {}}, unit);
    }
  }
}

TEST(FaceNetwork, ViewsAreSampledAsDescribed) {
  View lifted = viewOf({3, 5, 50, 40}, 1, 0);
  lifted.gamma = 0.5;
  View lowered = viewOf({3, 5, 50, 40}, 1.5, 0);
  lowered.gamma = 1.25;
  View seam = viewOf({80, 0, 60, 50}, 1, 0);
  seam.wraps = true;
  const Rect whole{0, 0, 101, 75};
  int number = 0;
  for (const View& view :
       {viewOf({-9, -4, 30, 20}, 2, 0), viewOf({90, 60, 30, 20}, 2, 0), viewOf({300, 0, 9, 9}, 1, 0),
        viewOf(whole, 0.25, 0), viewOf(whole, 0.3, 0), viewOf(whole, 0.5, 1), viewOf(whole, 0.5, 2),
        patchOf({{90, 70}, 30, 40, 1}, {64, 34}, 40), patchOf({{90, 70}, 30, 40, 1}, {96, 20, true}, 0),
        lifted, lowered, seam}) {
    SCOPED_TRACE(number);
    expectPlainResult(noise(whole.width, whole.height, number++ % 2 == 0 ? Layout::Bgr : Layout::Rgb), view);
  }
}

TEST(FaceNetwork, TilesAndThreadsChangeNothing) {
  const Image picture = noise(1100, 1000);
  const auto run = [&](int threads) {
    return inOrder(
        openCpuFaces(randomWeights(), {threads})->open(picture.view())->run({{0, 1100, 1000, {}}}).at(0));
  };
  EXPECT_TRUE(areEqual(run(1), run(4)));
}

TEST(FaceNetwork, EveryCellThatReachesTheLeastScoreIsGiven) {
  const Image picture = noise(5000, 40);
  const auto backend = openCpuFaces(randomWeights());
  Candidates all = inOrder(backend->open(picture.view())->run({{0, 5000, 40, {}}}).at(0));
  ASSERT_EQ(all.size(), 157U * 2 * (16 + 4 + 1));
  const float least = all[all.size() / 2].score;
  all.erase(std::remove_if(all.begin(), all.end(), [&](const Candidate& c) { return c.score < least; }),
            all.end());
  EXPECT_TRUE(areEqual(all, inOrder(backend->open(picture.view())->run({{0, 5000, 40, {}, least}}).at(0))));
}

}  // namespace
}  // namespace chaoscrypt::detect
