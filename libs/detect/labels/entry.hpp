// What a file of labels says about one picture, whatever its format.
#pragma once

#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "chaoscrypt/error.hpp"
#include "detect/box.hpp"

namespace chaoscrypt::detect {

/// A box before it is rounded, which can need the picture's size.
struct Label {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
  Box box;                ///< All but its rectangle.
  std::string classId{};  ///< The class's number, where the format has one.

  /// Makes it the bounds of itself turned about its centre, as CVAT's attribute `rotation` asks.
  void turn(double degrees) {
    const double cos = std::abs(std::cos(degrees * M_PI / 180));
    const double sin = std::abs(std::sin(degrees * M_PI / 180));
    const double wider = ((right - left) * (cos - 1) + (bottom - top) * sin) / 2;
    const double higher = ((bottom - top) * (cos - 1) + (right - left) * sin) / 2;
    left -= wider;
    right += wider;
    top -= higher;
    bottom += higher;
  }
};

struct Entry {
  std::string source;     ///< The file of labels.
  std::string file;       ///< The picture's path, or the end of it.
  bool extended = true;   ///< `file` has the picture's extension.
  std::string otherFile;  ///< A name to try if `file` is no picture's.
  int width = 0;          ///< 0 if it is not stated.
  int height = 0;
  std::string sha256;      ///< Of the picture's file; or empty.
  bool fractions = false;  ///< The labels' edges are shares of the picture's sides.
  std::vector<Label> labels;
  std::string fault;  ///< Why `source` cannot be read. In a folder, that matters only if it is a picture's.
};

struct Labels {
  std::vector<Entry> entries;
  std::set<std::string> files;    ///< All that were read.
  std::set<std::string> classes;  ///< The names and numbers that are declared, used or not.
};

/// Runs `read`, and puts `place` in front of the message of an Error.
template <class Read>
auto at(const std::string& place, Read&& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw Error(error.code(), place + ": " + error.what());
  }
}

}  // namespace chaoscrypt::detect
