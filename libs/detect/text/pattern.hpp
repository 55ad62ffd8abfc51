// Matches a regular expression against a line as OCR reads it: with spaces anywhere, and O for 0.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

struct _GRegex;

namespace chaoscrypt::detect {

/// Any number of threads may use one at a time.
class TextPattern {
 public:
  /// The first and the last word of a match.
  using Run = std::pair<std::size_t, std::size_t>;

  /// In Perl's syntax. Throws BadArgument if it is not valid.
  explicit TextPattern(const std::string& expression);

  /// What matches in the line as it stands, and in any neighbouring words without the spaces between them.
  /// Runs can overlap.
  std::vector<Run> runsIn(const std::vector<std::string>& words) const;

 private:
  void addRuns(const std::vector<std::string>& words, std::vector<Run>& runs) const;
  std::vector<Run> matchesIn(const std::vector<std::string>& words, Run part, bool spaced) const;

  std::shared_ptr<_GRegex> spaced_;
  std::shared_ptr<_GRegex> joined_;  // For words without their spaces.
};

}  // namespace chaoscrypt::detect
