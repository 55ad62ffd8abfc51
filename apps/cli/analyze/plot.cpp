#include "analyze/plot.hpp"

#include <algorithm>
#include <map>
#include <random>

#include "chart/canvas.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

using analysis::Direction;
using analysis::Samples;
using chart::Canvas;
using chart::Colour;
using chart::kInk;

constexpr int kSide = 256;  // Of a panel: one pixel for each 8-bit value.
constexpr int kLeft = 64;
constexpr int kPitch = kSide + 52;
constexpr int kTop = 58;
constexpr int kRowHeight = kTop + kSide + 44;
constexpr int kWidth = kLeft + 4 * kPitch - 28;
constexpr std::uint64_t kDots = 4500;  // In a scatter plot. All pairs would fill it, whatever the image.

Colour colourOf(const std::string& channel) {
  const std::map<std::string, Colour> colours{{"red", {213, 62, 40}},      {"green", {0, 150, 100}},
                                              {"blue", {30, 100, 210}},    {"cyan", {0, 160, 200}},
                                              {"magenta", {200, 50, 150}}, {"yellow", {200, 160, 0}},
                                              {"alpha", {150, 110, 190}}};
  const auto found = colours.find(channel);
  return found != colours.end() ? found->second : kInk;
}

/// A square with its axes. Its points count from the bottom left.
class Panel {
 public:
  Panel(Canvas& canvas, int column, int row)
      : canvas_(canvas), x_(kLeft + column * kPitch), y_(row * kRowHeight + kTop) {}

  void fill(int x, int low, int high, const Colour& colour, int opacity) {
    canvas_.fill({x_ + x, y_ + kSide - 1 - high, 1, high - low + 1}, colour, opacity);
  }
  void dot(int x, int y, const Colour& colour) {
    canvas_.fill({x_ + std::min(x, kSide - 2), y_ + kSide - 1 - std::max(y, 1), 2, 2}, colour, 150);
  }
  void label(const char* title, std::uint64_t mostX, std::uint64_t mostY) {
    for (const int offset : {-1, kSide}) {
      canvas_.fill({x_ - 1, y_ + offset, kSide + 2, 1}, kInk, 110);
      canvas_.fill({x_ + offset, y_, 1, kSide}, kInk, 110);
    }
    canvas_.write(title, x_, y_ - 20, 0, kInk);
    canvas_.write("0", x_ - 5, y_ + kSide + 3, 1, kInk);
    canvas_.write("value", x_ + kSide / 2, y_ + kSide + 3, 0.5, kInk);
    canvas_.write(std::to_string(mostX), x_ + kSide, y_ + kSide + 3, 1, kInk);
    canvas_.write(std::to_string(mostY), x_ - 5, y_ - 3, 1, kInk);
  }

 private:
  Canvas& canvas_;
  int x_;
  int y_;
};

void drawHistograms(Panel panel, const Samples& samples, const std::vector<Colour>& colours) {
  const int valuesInBin = samples.levels() / kSide;
  std::vector<std::array<std::uint64_t, kSide>> bins(colours.size());
  // Twice a flat histogram's height at least, so that one lies across the middle.
  std::uint64_t most = std::max<std::uint64_t>(1, 2 * samples.pixels() / kSide);
  for (int channel = 0; channel < samples.channels(); ++channel) {
    const std::vector<std::uint64_t> counts = analysis::histogram(samples, channel);
    for (int value = 0; value < samples.levels(); ++value)
      most = std::max(most, bins[channel].at(value / valuesInBin) += counts[value]);
  }
  for (int channel = 0; channel < samples.channels(); ++channel) {
    const auto heightAt = [&](int x) { return static_cast<int>(bins[channel].at(x) * (kSide - 1) / most); };
    for (int x = 0; x < kSide; ++x) {
      const int here = heightAt(x);
      const int before = heightAt(std::max(0, x - 1));
      panel.fill(x, 0, here, colours[channel], 28);
      panel.fill(x, std::min(here, before), std::max(here, before), colours[channel], 220);
    }
  }
  panel.label(valuesInBin == 1 ? "Pixels with each value" : "Pixels in each bin of 256 values",
              samples.levels() - 1, most);
}

void drawNeighbours(Panel panel, const Samples& samples, Direction direction, const char* title,
                    const std::vector<Colour>& colours) {
  struct Dot {
    int value, neighbour, channel;
  };
  std::vector<Dot> dots;
  std::mt19937_64 random(samples.pixels());
  for (int channel = 0; channel < samples.channels(); ++channel) {
    samples.forEachPair(direction, channel, [&](int value, int neighbour) {
      if (random() % (samples.pixels() * samples.channels()) < kDots)
        dots.push_back({value, neighbour, channel});
    });
  }
  std::shuffle(dots.begin(), dots.end(), random);  // So that no channel lies on top.
  const int scale = samples.levels() / kSide;
  for (const Dot& dot : dots) panel.dot(dot.value / scale, dot.neighbour / scale, colours[dot.channel]);
  panel.label(title, samples.levels() - 1, samples.levels() - 1);
}

/// Long enough to tell two files apart, and short enough to leave room for the legend.
std::string headingOf(const Subject& subject) {
  constexpr std::size_t kMostBytes = 80;
  const std::string& name = subject.name();
  return (name.size() > kMostBytes ? "..." + printable(name.substr(name.size() - kMostBytes))
                                   : printable(name)) +
         (subject.coveredOnly() ? " (covered pixels)" : "");
}

}  // namespace

Image plot(const std::vector<Subject>& subjects) {
  Canvas canvas(kWidth, static_cast<int>(subjects.size()) * kRowHeight - 12);
  int row = 0;
  for (const Subject& subject : subjects) {
    const int top = row * kRowHeight + 12;
    int x = kLeft + canvas.write(headingOf(subject), kLeft, top, 0, kInk, "sans bold 14px") + 12;
    std::vector<Colour> colours;
    for (const std::string& channel : subject.channelNames()) {
      colours.push_back(colourOf(channel));
      x += 12 + canvas.write(channel, x + 12, top, 0, colours.back(), "sans 14px");
    }
    const Samples& samples = subject.samples();
    drawHistograms({canvas, 0, row}, samples, colours);
    drawNeighbours({canvas, 1, row}, samples, Direction::Horizontal, "Value of the horizontal neighbour",
                   colours);
    drawNeighbours({canvas, 2, row}, samples, Direction::Vertical, "Value of the vertical neighbour",
                   colours);
    drawNeighbours({canvas, 3, row}, samples, Direction::Diagonal, "Value of the diagonal neighbour",
                   colours);
    ++row;
  }
  return canvas.image();
}

}  // namespace chaoscrypt::apps::cli
