// What a run may write, and how a picture and its sidecar are written together.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "files/output_file.hpp"
#include "job/picture/formats.hpp"
#include "job/picture/notice.hpp"

namespace chaoscrypt::job {

enum class IfExists { Refuse, Replace, Skip };

/// What the jobs of a run share. Once they have started, any number of threads may use it.
class Outputs {
 public:
  explicit Outputs(IfExists ifExists = IfExists::Refuse) : ifExists_(ifExists) {}

  /// A file that the run reads, and so never replaces.
  void protect(const std::string& path) { inputs_.add(path); }
  /// The same for a picture, and for the sidecar that can be its only copy.
  void protectPicture(const std::string& path);

  bool reads(const std::string& path) const { return inputs_.contains(path); }
  IfExists ifExists() const { return ifExists_; }

  /// Throws for a name that could not be written, before any work is spent on it.
  void check(const std::string& path) const;
  /// The same, and no other source may write that file.
  void claim(const std::string& path, const std::string& source);

 private:
  IfExists ifExists_;
  Inputs inputs_;
  Inputs sidecars_;
  std::mutex mutex_;
  std::map<std::string, std::string> claimed_;
};

/// Where one job's result goes.
struct Target {
  Outputs& outputs;
  std::string path;       ///< "-" is standard output.
  bool inFolder = false;  ///< The path is the source's name in a folder, and gains the right extension.
  std::optional<OutputFormat> format{};
  int threads = 1;  ///< That the job may use.

  /// The path and format of a picture. Throws BadArgument if they do not suit it.
  std::pair<std::string, OutputFormat> choose(Form form, PixelFormat pixels, imageio::FileType source) const;
};

struct Written {
  std::string path;
  bool skipped = false;  ///< It was there already.
  Notices notices{};
};

/// What a job is about to write.
struct Product {
  enum class Kind { Cipher, Pair, Copy, Clear };
  /// What lies under its name already: this result, a part of it, or something else.
  enum class Earlier { Done, Unfinished, Other };

  std::string path;
  std::string source;
  Kind kind = Kind::Cipher;
  /// For IfExists::Skip.
  std::function<Earlier()> judge;
  /// For IfExists::Replace in a folder, where nobody has typed the name: why that file must stay, or nothing.
  std::function<std::string(const InputFile&)> objection;
};

/// Calls `fill` with the drafts, unless the result is there already, and names them. The sidecar is null
/// unless it is a pair. Returns whether it has written.
bool write(const Target& target, const Product& product,
           const std::function<void(DraftFile&, DraftFile* sidecar)>& fill);

}  // namespace chaoscrypt::job
