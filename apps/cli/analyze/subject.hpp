// An image to analyze, and which of its samples count.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "chaoscrypt/analysis.hpp"

namespace chaoscrypt::apps::cli {

/// The pixels of a file that are worth measuring.
class Subject {
 public:
  /// Unless `whole`, it leaves out what no cipher has touched: opaque alpha, and the footer and uncovered
  /// pixels of chaoscrypt's own images.
  Subject(std::string name, Image image, bool whole);

  const std::string& name() const { return name_; }
  const analysis::Samples& samples() const { return *samples_; }
  /// It is an image of chaoscrypt's, of which only the covered pixels count.
  bool coveredOnly() const { return !mask_.empty(); }
  std::vector<std::string> channelNames() const;

 private:
  std::string name_;
  Image image_;
  Image mask_;
  std::unique_ptr<analysis::Samples> samples_;
};

}  // namespace chaoscrypt::apps::cli
