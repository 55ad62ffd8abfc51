// Tells how a YOLO model writes its boxes, and reads them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "detect/networks/view.hpp"

namespace chaoscrypt::detect::networks {

class OutputLayout {
 public:
  /// In the input's pixels.
  struct Row {
    std::array<double, 4> edges;  ///< Left, top, right and bottom.
    double score;
    std::size_t kind;
  };

  /// Runs the model on a blank picture. Throws a FileError for `name` unless all that it gives fits one
  /// layout.
  OutputLayout(const Session& session, std::string name);

  const Input& input() const { return input_; }
  /// From the model's metadata, or else their numbers.
  const std::vector<std::string>& classes() const { return classes_; }

  /// The boxes of these classes that reach the threshold. Throws like the constructor.
  std::vector<Row> rowsOf(const Tensor& output, const std::vector<std::size_t>& kinds,
                          double threshold) const;

 private:
  enum class Family : std::uint8_t {
    Yolox,     ///< A row for each cell: its offset, the logarithm of its size, objectness, and the classes.
    Anchored,  ///< YOLOv5. Three rows for each cell: centre, size, objectness, and the classes.
    Columns,   ///< YOLOv8 and 11. A column for each cell: centre, size, and the classes.
    EndToEnd,  ///< A row for each box: its edges, score and class.
  };
  struct Cell {
    int x;
    int y;
    int stride;
  };

  [[noreturn]] void refuse(const std::string& cause) const;
  void readInput(const Session& session);
  bool hasCells(std::int64_t count);
  void readFamily(const Sizes& sizes, std::int64_t extra, bool isUltralytics);
  void checkBlank(const Tensor& output) const;
  float valueAt(const Tensor& output, std::size_t row, std::size_t column) const;
  double scoreAt(const Tensor& output, std::size_t row, std::size_t column) const;
  std::array<double, 4> edgesAt(const Tensor& output, std::size_t row) const;

  std::string name_;
  Input input_{};
  std::vector<std::string> classes_;
  Family family_ = Family::Yolox;
  bool oriented_ = false;  ///< The last column is an angle.
  std::size_t columns_ = 0;
  std::vector<Cell> cells_;
};

}  // namespace chaoscrypt::detect::networks
