#include "detect/networks/layout.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numeric>
#include <sstream>

#include "files/descriptor.hpp"

namespace chaoscrypt::detect::networks {
namespace {

constexpr int kUsualSide = 640;
constexpr int kLeastSide = 32;
constexpr int kMostSide = 4096;

/// The values in Python's text for a dict or a list of strings.
std::vector<std::string> stringsIn(const std::string& text) {
  std::vector<std::string> strings;
  std::istringstream stream(text);
  for (char next = 0; stream >> next;) {
    if (next != '\'' && next != '"') continue;
    std::string value;
    stream.unget() >> std::quoted(value, next) >> std::ws;
    if (stream.peek() != ':') strings.push_back(std::move(value));
  }
  return strings;
}

/// The two numbers in a text such as "[17, 3]"; or zeros.
std::pair<int, int> pairIn(const std::optional<std::string>& text) {
  std::pair<int, int> pair;
  char mark = 0;
  std::istringstream(text.value_or("")) >> mark >> pair.first >> mark >> pair.second;
  return pair;
}

std::string sizesText(const Sizes& sizes) {
  std::string text;
  for (const std::int64_t size : sizes)
    text += (text.empty() ? "" : "x") + (size < 0 ? "N" : std::to_string(size));
  return text;
}

}  // namespace

OutputLayout::OutputLayout(const Session& session, std::string name)
    : name_(std::move(name)), classes_(stringsIn(session.metadata("names").value_or(""))) {
  readInput(session);
  const std::string task = session.metadata("task").value_or("");
  oriented_ = task == "obb";
  const std::vector<Tensor> outputs =
      session.run({{1, 3, input_.height, input_.width},
                   std::vector(std::size_t{3} * input_.width * input_.height, 0.45F)});
  if (outputs.empty()) refuse("it has no output");
  // After the classes come the weights of the masks in a second output, key points, or an angle.
  const bool hasMasks = outputs.size() == 2 && outputs[1].sizes.size() == 4;
  const auto [points, pointValues] = pairIn(session.metadata("kpt_shape"));
  const std::int64_t extra = hasMasks    ? outputs[1].sizes[1]
                             : oriented_ ? 1
                                         : std::int64_t{points} * pointValues;
  readFamily(outputs[0].sizes, std::max<std::int64_t>(extra, 0), !task.empty());
  checkBlank(outputs[0]);
  input_.colours = family_ == Family::Yolox ? Colours::Bgr : Colours::Rgb;
  input_.gain = family_ == Family::Yolox ? 1 : 1.0F / 255;
}

void OutputLayout::refuse(const std::string& cause) const {
  throw FileError(name_, "is not a model of a known layout: " + cause +
                             ". Use the ONNX export of an Ultralytics YOLO model, or YOLOX's default one.");
}

void OutputLayout::readInput(const Session& session) {
  const Sizes sizes = session.inputSizes();
  if (sizes.size() != 4 || sizes[0] > 1 || (sizes[1] >= 0 && sizes[1] != 3))
    refuse("its input is " + sizesText(sizes) + ", and not 1x3xHxW");
  const auto side = [&](std::int64_t fixed, int trained) {
    const std::int64_t length = fixed >= 0 ? fixed : trained > 0 ? trained : kUsualSide;
    if (length < kLeastSide || length > kMostSide) refuse("a side of its input is " + std::to_string(length));
    return static_cast<int>(length);
  };
  const auto [height, width] = pairIn(session.metadata("imgsz"));
  input_.height = side(sizes[2], height);
  input_.width = side(sizes[3], width);
}

/// Whether the usual grids have so many cells in all. They are then kept.
bool OutputLayout::hasCells(std::int64_t count) {
  for (const auto& [finest, coarsest] : {std::pair{8, 32}, {8, 64}, {4, 32}}) {
    cells_.clear();
    for (int stride = finest; stride <= coarsest; stride *= 2) {
      for (int y = 0; y * stride < input_.height; ++y) {
        for (int x = 0; x * stride < input_.width; ++x) cells_.push_back({x, y, stride});
      }
    }
    if (static_cast<std::int64_t>(cells_.size()) == count) return true;
  }
  return false;
}

void OutputLayout::readFamily(const Sizes& sizes, std::int64_t extra, bool isUltralytics) {
  const std::string output = "its output is " + sizesText(sizes);
  if (sizes.size() != 3 || sizes[0] != 1) refuse(output);
  std::int64_t classes = sizes[2] - 5 - extra;
  if (hasCells(sizes[2])) {
    family_ = Family::Columns;
    classes = sizes[1] - 4 - extra;
  } else if (hasCells(sizes[1]) && !isUltralytics) {
    family_ = Family::Yolox;
  } else if (sizes[1] % 3 == 0 && hasCells(sizes[1] / 3) && (classes > 1 || !isUltralytics)) {
    family_ = Family::Anchored;
  } else if (classes == 1 && !classes_.empty()) {
    family_ = Family::EndToEnd;
  } else {
    refuse(output);
  }
  if (classes < 1) refuse(output);
  columns_ = sizes[family_ == Family::Columns ? 1 : 2];
  if (classes_.empty()) {
    for (std::int64_t i = 0; i < classes; ++i) classes_.push_back(std::to_string(i));
  }
  if (family_ != Family::EndToEnd && static_cast<std::int64_t>(classes_.size()) != classes)
    refuse(output + ", which does not fit its " + std::to_string(classes_.size()) + " class names");
}

/// Other models have the same sizes, and would be misread without a word.
void OutputLayout::checkBlank(const Tensor& output) const {
  // Far more than a cell's offset or a share of the picture, and less than the last cell's centre.
  constexpr float kSmall = 16;
  float farthest = 0;
  for (std::size_t row = 0; row < output.values.size() / columns_; ++row)
    farthest =
        std::max({farthest, valueAt(output, row, 0), valueAt(output, row, 1), valueAt(output, row, 2)});
  if (family_ == Family::Yolox && farthest > kSmall) refuse("its boxes are not relative to their cells");
  // An end-to-end model can fill its output with zeros.
  if (family_ != Family::Yolox && farthest > 0 && farthest < 2) refuse("its boxes are not in pixels");
  std::vector<std::size_t> all(classes_.size());
  std::iota(all.begin(), all.end(), 0);
  rowsOf(output, all, 1);
}

float OutputLayout::valueAt(const Tensor& output, std::size_t row, std::size_t column) const {
  return output.values[family_ == Family::Columns ? column * cells_.size() + row : row * columns_ + column];
}

double OutputLayout::scoreAt(const Tensor& output, std::size_t row, std::size_t column) const {
  constexpr float kRoundingError = 0.01F;
  const float score = valueAt(output, row, column);
  if (!(score > -kRoundingError && score < 1 + kRoundingError)) refuse("its scores are not from 0 to 1");
  return std::clamp(score, 0.0F, 1.0F);
}

std::array<double, 4> OutputLayout::edgesAt(const Tensor& output, std::size_t row) const {
  std::array<double, 4> box{};
  for (std::size_t i = 0; i < box.size(); ++i) box[i] = valueAt(output, row, i);
  if (std::any_of(box.begin(), box.end(), [](double value) { return std::isnan(value); }))
    refuse("its boxes are not numbers");
  if (family_ == Family::EndToEnd && !oriented_) return box;
  if (family_ == Family::Yolox) {
    const auto [x, y, stride] = cells_[row];
    box = {(box[0] + x) * stride, (box[1] + y) * stride, std::exp(box[2]) * stride,
           std::exp(box[3]) * stride};
  }
  const auto [x, y, width, height] = box;
  const double angle = oriented_ ? valueAt(output, row, columns_ - 1) : 0;
  const double across = (std::abs(width * std::cos(angle)) + std::abs(height * std::sin(angle))) / 2;
  const double down = (std::abs(width * std::sin(angle)) + std::abs(height * std::cos(angle))) / 2;
  return {x - across, y - down, x + across, y + down};
}

std::vector<OutputLayout::Row> OutputLayout::rowsOf(const Tensor& output,
                                                    const std::vector<std::size_t>& kinds,
                                                    double threshold) const {
  const bool inColumns = family_ == Family::Columns;
  const std::size_t count = output.values.size() / columns_;
  if (output.sizes.size() != 3 || output.sizes[inColumns ? 1 : 2] != static_cast<std::int64_t>(columns_) ||
      ((inColumns || family_ == Family::Yolox) && count != cells_.size()))
    refuse("its output has become " + sizesText(output.sizes));
  std::vector<Row> rows;
  for (std::size_t row = 0; row < count; ++row) {
    Row best{};
    if (family_ == Family::EndToEnd) {
      const float kind = valueAt(output, row, 5);
      if (!(kind >= 0 && kind < static_cast<float>(classes_.size()) && kind == std::floor(kind)))
        refuse("its classes are not those that it names");
      best = {{}, scoreAt(output, row, 4), static_cast<std::size_t>(kind)};
      if (std::count(kinds.begin(), kinds.end(), best.kind) == 0) continue;
    } else {
      const double objectness = inColumns ? 1 : scoreAt(output, row, 4);
      for (const std::size_t kind : kinds) {
        const double score = objectness * scoreAt(output, row, (inColumns ? 4 : 5) + kind);
        if (score > best.score) best = {{}, score, kind};
      }
    }
    if (best.score >= threshold) rows.push_back({edgesAt(output, row), best.score, best.kind});
  }
  return rows;
}

}  // namespace chaoscrypt::detect::networks
