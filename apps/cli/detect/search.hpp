// The boxes of each picture that --faces, --text and --regions give.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "batch/job_list.hpp"
#include "detect/box_file.hpp"
#include "detect/face_finder.hpp"
#include "detect/text_finder.hpp"
#include "imageio/image_reader.hpp"

namespace chaoscrypt::apps::cli {

/// Any number of threads may use one at a time.
class Search {
 public:
  static Options options();
  /// Loads the model, the languages and the box file, so that a fault in them ends the run before it starts.
  Search(const Arguments& arguments, const std::vector<Job>& jobs);

  /// Whether any of the three was given.
  bool isAsked() const { return faces_ || text_ || file_; }
  bool lacksEntry(const std::string& path) const { return file_ && !file_->knows(path); }
  /// Numbered, and inside the picture. Throws BadArgument if the box file has no entry that fits it.
  std::vector<detect::Box> boxesFor(const std::string& path, const imageio::Picture& picture) const;
  /// Such as "3 boxes: 2 face, 1 text"; or why there are none.
  std::string summaryOf(const std::vector<detect::Box>& boxes) const;
  /// Equal for two runs only if they ask for the same. Empty unless it isAsked().
  const std::string& identity() const { return identity_; }

 private:
  void openFaces(const Arguments& arguments);
  void openText(const Arguments& arguments);
  void openFile(const Arguments& arguments, const std::vector<Job>& jobs);

  std::unique_ptr<detect::FaceFinder> faces_;
  detect::FaceSettings settings_;
  bool snaps_;
  std::optional<detect::TextFinder> text_;
  std::optional<detect::BoxFile> file_;
  std::string identity_;
};

/// A picture's grid, with cells so large that an outline on it spells nothing.
BlockGrid coarsened(BlockGrid grid);

}  // namespace chaoscrypt::apps::cli
