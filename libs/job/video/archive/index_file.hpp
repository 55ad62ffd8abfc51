// The index on disk, which a recorder adds to and signs.
#pragma once

#include "job/video/archive/event.hpp"
#include "job/video/archive/index.hpp"

namespace chaoscrypt::job::video::archive {

class IndexFile {
 public:
  /// It goes on with the folder's index. One that is lost, or that the key does not vouch for, is never
  /// signed: a new one takes its place, and says so. `key` may be null. Throws for an archive of another
  /// signer.
  IndexFile(const std::string& folder, const signing::PrivateKey* key, std::int64_t now, const Log& log);

  Index& index() { return index_; }
  bool wasRebuilt() const { return rebuilt_; }
  /// Takes what index() has returned for an entry. After a failure, the file must be opened again.
  void append(const std::string& lines);

 private:
  bool load();
  void create(std::int64_t now, const Log& log);
  void sign() const;

  std::string path_;
  const signing::PrivateKey* key_;
  std::string signer_;
  Index index_;
  bool rebuilt_ = false;
  signing::Digest digest_;
  Descriptor file_;
};

}  // namespace chaoscrypt::job::video::archive
