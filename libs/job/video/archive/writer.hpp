// Adds segments to an archive, in steps after any of which a kill or a power cut can be recovered from.
#pragma once

#include <memory>

#include "job/video/archive/checkpoint.hpp"
#include "job/video/archive/index_file.hpp"
#include "job/video/archive/retention.hpp"

namespace chaoscrypt::job::video::archive {

struct WriterOptions {
  std::string folder;
  std::shared_ptr<const signing::PrivateKey> key{};
  Retention retention{};
  Log log = [](const Event&) {};
};

class Writer {
 public:
  /// Makes the folder, takes it for itself, and recovers what an earlier run has left.
  Writer(WriterOptions options, std::int64_t now);

  /// Returns the path of a new and empty file, which the caller appends to.
  std::string open(std::int64_t start, bool continues);
  /// That file now holds whole pieces up to this time.
  void advance(std::int64_t end);
  void close();

  void interrupt(std::int64_t now, Outage::Cause cause);
  void gap(std::int64_t start, std::int64_t end);
  /// After any failure: closes the open segment where it was last advanced.
  void recover(std::int64_t now, Outage::Cause cause);
  /// Deletes what the retention asks for.
  void tidy(std::int64_t now);

  bool isOpen() const { return open_.has_value(); }
  const std::string& folder() const { return options_.folder; }

 private:
  struct Open {
    Segment segment;
    Descriptor file;
    signing::Digest digest;
    std::int64_t nextFlush = 0;
  };

  Index& index() { return file_->index(); }
  void append(const std::string& lines);
  void recoverSegment();
  void publish(const Segment& segment, const std::string& path, const signing::Digest& digest);
  void remove(const Segment& segment) const;

  WriterOptions options_;
  Descriptor state_;  ///< It holds the folder's lock.
  std::optional<IndexFile> file_;
  std::optional<Open> open_;
  std::uint64_t keptBytes_ = 0;
  std::size_t place_ = 0;  ///< Of the next checkpoint. The other holds the last that was flushed.
};

}  // namespace chaoscrypt::job::video::archive
