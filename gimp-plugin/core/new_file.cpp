#include "core/new_file.hpp"

#include <fcntl.h>

#include <filesystem>
#include <list>

#include "core/failure.hpp"
#include "core/translation.hpp"
#include "files/draft_file.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::plugin {
namespace {

namespace fs = std::filesystem;

/// Lies beside its file, under a name of its own.
class Draft {
 public:
  Draft(const NewFile& file, std::size_t number)
      : path_(inFolder(folderOf(file.path),
                       ".chaoscrypt-" + std::to_string(getpid()) + '-' + std::to_string(number))),
        file_(
            Descriptor(open(path_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, file.secret ? 0600 : 0666)),
            file.path) {
    check(file_.descriptor() >= 0);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(path_.c_str()); }

  void write(ByteSpan contents) {
    file_.writeVerified(contents);
    check(fsync(file_.descriptor()) == 0);
  }

  void commit() const {
    check(std::rename(path_.c_str(), file_.name().c_str()) == 0);
    // The user may delete the original next, so the name must outlast a power cut too.
    const Descriptor folder(open(folderOf(path_).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (folder.isOpen()) fsync(folder.number());
  }

 private:
  void check(bool succeeded) const {
    if (!succeeded) throw systemFailure(file_.name(), "written");
  }

  std::string path_;
  DraftFile file_;
};

}  // namespace

void writeFiles(const std::vector<NewFile>& files, bool replace) {
  std::list<Draft> drafts;
  for (const NewFile& file : files) {
    if (file.path.empty()) throw BadCall(tr("Give the file a name."));
    drafts.emplace_back(file, drafts.size()).write(file.contents);
  }
  for (const NewFile& file : files) {
    if (isTaken(file.path) && !(replace && isFile(file.path)))
      throw Failure(tr("%s already exists. Choose another name.", file.path));
  }
  for (const Draft& draft : drafts) draft.commit();
}

std::string pathOfDescriptor(int descriptor) {
  return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(descriptor);
}

bool isTaken(const std::string& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool isFile(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

void requireNoInput(const std::string& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (std::error_code ignored; fs::equivalent(output, input, ignored))
      throw Failure(tr("%s is the source or its key, which is never replaced. Choose another name.", output));
  }
}

}  // namespace chaoscrypt::plugin
