// The statistical tests of analyze, as text or JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyze/subject.hpp"

namespace chaoscrypt::apps::cli {

struct Finding {
  const char* key;  ///< In JSON.
  const char* label;
  int decimals;
  std::optional<analysis::Measure> measure;  ///< None where there are too few pixels.
};

/// One or two images, measured.
struct Findings {
  Findings(const std::vector<Subject>& images, double significance);

  std::string text() const;
  std::string json() const;

  const std::vector<Subject>& subjects;
  double alpha;
  std::vector<std::vector<Finding>> ofEach;
  std::vector<Finding> difference;  ///< Empty for one image.
};

}  // namespace chaoscrypt::apps::cli
