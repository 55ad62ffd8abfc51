#include "detect/labels/pairing.hpp"

#include <algorithm>
#include <filesystem>
#include <unordered_map>

#include "detect/labels/formats.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::detect {
namespace {

namespace fs = std::filesystem;

/// "a/b/c.jpg", "b/c.jpg" and "c.jpg", for that path as any system writes it.
std::vector<std::string> endingsOf(const std::string& path) {
  std::string text = canonicalName(path);
  std::replace(text.begin(), text.end(), '\\', '/');
  std::vector<std::string> endings;
  for (const fs::path& part : fs::path(text).lexically_normal().relative_path()) {
    if (part == "..") continue;
    for (std::string& ending : endings) ending += '/' + part.string();
    endings.push_back(part);
  }
  return endings;
}

/// From the root, a drive or a server.
bool isAbsolute(const std::string& path) {
  return path.find_first_of("/\\") == 0 || path.find(":/") != std::string::npos ||
         path.find(":\\") != std::string::npos;
}

/// Label Studio names a picture by where it was uploaded to, which is outside what it exports.
bool liesElsewhere(const std::string& path) {
  const std::vector<std::string> endings = endingsOf(path);
  return isAbsolute(path) || path.rfind("..", 0) == 0 ||
         std::any_of(endings.begin(), endings.end(),
                     [](const std::string& end) { return end.rfind("upload/", 0) == 0; });
}

/// Finds entries by an ending of a picture's path.
class Index {
 public:
  void add(std::size_t entry, const std::string& path, bool extended, bool movable) {
    const std::vector<std::string> endings = endingsOf(path);
    if (endings.empty()) return;
    whole_[endings.front()].push_back(entry);
    if (!extended) stems_[endings.front()].push_back(entry);
    for (std::size_t i = 1; movable && i < endings.size(); ++i) moved_[endings[i]].push_back(entry);
  }

  /// Null if there are none.
  const std::vector<std::size_t>* find(const std::string& ending) const {
    for (const auto& [table, key] :
         {std::pair{&whole_, ending}, {&stems_, withoutExtension(ending)}, {&moved_, ending}}) {
      if (const auto found = table->find(key); found != table->end()) return &found->second;
    }
    return nullptr;
  }

 private:
  using Table = std::unordered_map<std::string, std::vector<std::size_t>>;
  Table whole_;
  Table stems_;
  Table moved_;
};

struct Claim {
  const std::string* picture;
  std::string folder;  ///< Absolute, with a slash at its end.
  std::size_t parts;   ///< Of the path, that agree.
};

/// Of the pictures that one entry fits, the best fit gets it; then the one in the folder that holds the
/// others.
void settle(std::size_t entry, std::vector<Claim> claims, std::map<std::string, Pairing>& pairs) {
  std::stable_sort(claims.begin(), claims.end(), [](const Claim& a, const Claim& b) {
    return a.parts != b.parts ? a.parts > b.parts : a.folder.size() < b.folder.size();
  });
  const Claim& best = claims.front();
  pairs[*best.picture] = {entry, ""};
  for (auto rival = claims.begin() + 1; rival != claims.end() && rival->parts == best.parts; ++rival) {
    if (rival->folder != best.folder && rival->folder.rfind(best.folder, 0) == 0) continue;
    for (const auto& [one, other] : {std::pair{best.picture, rival->picture}, {rival->picture, best.picture}})
      pairs[*one] = {entry, "its entry could as well be that of " + *other +
                                ". Give each its own name or folder there."};
  }
}

/// The only one of these entries that has the picture's SHA-256, where all have one.
std::optional<std::size_t> byDigest(const std::vector<std::size_t>& rivals, const std::vector<Entry>& entries,
                                    const std::string& picture) {
  if (std::any_of(rivals.begin(), rivals.end(), [&](std::size_t i) { return entries[i].sha256.empty(); }))
    return std::nullopt;
  const auto fits = [&, digest = digestOfPicture(picture)](std::size_t i) {
    return entries[i].sha256 == digest;
  };
  if (std::count_if(rivals.begin(), rivals.end(), fits) != 1) return std::nullopt;
  return *std::find_if(rivals.begin(), rivals.end(), fits);
}

void pairByIndex(const Index& index, const std::vector<Entry>& entries,
                 const std::vector<std::string>& pictures, std::map<std::string, Pairing>& pairs) {
  std::map<std::size_t, std::vector<Claim>> claims;
  for (const std::string& picture : pictures) {
    if (pairs.count(picture) > 0) continue;
    std::vector<std::string> endings = endingsOf(withStrayBytesSpelled(fs::absolute(picture).string()));
    // Box files of release 1.1.0 have a bare U+FFFD for a stray byte.
    if (std::none_of(endings.begin(), endings.end(), [&](const std::string& end) { return index.find(end); }))
      endings = endingsOf(fs::absolute(picture));
    for (std::size_t i = 0; i < endings.size(); ++i) {
      const std::vector<std::size_t>* found = index.find(endings[i]);
      if (found == nullptr) continue;
      if (found->size() == 1) {
        claims[found->front()].push_back(
            {&picture, folderOf('/' + endings.front()) + '/', endings.size() - i});
      } else if (const std::optional<std::size_t> same = byDigest(*found, entries, picture)) {
        pairs[picture] = {*same, ""};
      } else {
        const auto named = [&](std::size_t k) {
          const Entry& entry = entries[(*found)[k]];
          return entry.extended ? entry.file : entry.source;
        };
        pairs[picture] = {found->front(),
                          "two entries could be its own: " + named(0) + " and " + named(1) + ". Keep one."};
      }
      break;
    }
  }
  for (auto& [entry, rivals] : claims) settle(entry, std::move(rivals), pairs);
}

}  // namespace

std::optional<Pairing> pairLoose(const std::vector<Entry>& entries, const LoosePicture& picture) {
  // An entry of this name for another file is paired too, so that it is refused and not passed over.
  enum class Fit { None, OtherFile, Digest, Name, NameAndDigest };
  const std::vector<std::string> name = endingsOf(picture.name);
  const auto fitOf = [&](const Entry& entry) {
    const std::vector<std::string> endings = endingsOf(entry.file);
    const bool named = !endings.empty() && !name.empty() && endings.back() == name.back();
    if (entry.sha256 == picture.sha256) return named ? Fit::NameAndDigest : Fit::Digest;
    if (!named) return Fit::None;
    return entry.sha256.empty() ? Fit::Name : Fit::OtherFile;
  };
  std::optional<Pairing> pairing;
  Fit best = Fit::None;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Fit fit = fitOf(entries[i]);
    if (fit > best) {
      best = fit;
      pairing = {i, fit == Fit::Name && picture.nameIsShared
                        ? "its entry could as well be that of another picture of this name."
                        : ""};
    } else if (pairing && fit == best && fit != Fit::OtherFile) {
      pairing->doubt = "two entries could be its own: " + entries[pairing->entry].file + " and " +
                       entries[i].file + ". Keep one.";
    }
  }
  return pairing;
}

std::map<std::string, Pairing> pairUp(const std::vector<Entry>& entries,
                                      const std::vector<std::string>& pictures) {
  // A pipe has no name, and neither has a YOLO file that was named for one picture.
  if (entries.size() == 1 && pictures.size() == 1 &&
      (pictures.front() == "-" || entries.front().file.empty()))
    return {{pictures.front(), {}}};

  std::map<std::string, Pairing> pairs;
  Index byFile;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    byFile.add(i, entry.file, entry.extended, !entry.sha256.empty() || liesElsewhere(entry.file));
  }
  pairByIndex(byFile, entries, pictures, pairs);

  std::vector<bool> taken(entries.size());
  for (const auto& [picture, pairing] : pairs) taken[pairing.entry] = true;
  Index byOtherFile;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    // The picture is still expected in the folder that its labels mirror.
    const std::string path =
        isAbsolute(entry.otherFile) ? entry.otherFile : inFolder(folderOf(entry.file), entry.otherFile);
    if (!taken[i] && !entry.otherFile.empty()) byOtherFile.add(i, path, false, isAbsolute(path));
  }
  pairByIndex(byOtherFile, entries, pictures, pairs);
  return pairs;
}

}  // namespace chaoscrypt::detect
