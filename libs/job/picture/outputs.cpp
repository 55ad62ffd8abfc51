#include "job/picture/outputs.hpp"

#include <filesystem>

#include "chaoscrypt/veiled.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::job {
namespace {

/// None if it is to be skipped, and otherwise whether it may replace what is there.
std::optional<bool> mayReplace(const Target& target, const Product& product,
                               const std::vector<std::string>& paths) {
  const IfExists ifExists = target.outputs.ifExists();
  for (const std::string& path : paths) {
    if (!isTaken(path)) continue;
    if (ifExists == IfExists::Refuse) throw AlreadyExists(path);
    if (ifExists == IfExists::Skip) {
      const Product::Earlier earlier = product.judge();
      if (earlier == Product::Earlier::Done) return std::nullopt;
      if (earlier == Product::Earlier::Unfinished) return true;
      throw FileError(product.source,
                      "is not done: " + path +
                          " exists, but cannot be shown to have come from it with these options and "
                          "keys. Move that file, or write elsewhere.");
    }
    if (!target.inFolder || std::filesystem::is_symlink(path)) continue;
    const InputFile file(path);
    if (const std::string objection = file.size() > 0 ? product.objection(file) : ""; !objection.empty())
      throw FileError(
          path,
          objection + ", and in a folder only an earlier output is replaced. Move it, or write elsewhere.");
  }
  return ifExists == IfExists::Replace;
}

}  // namespace

void Outputs::protectPicture(const std::string& path) {
  inputs_.add(path);
  sidecars_.add(path + kSidecarExtension);
  if (extensionOf(path) == kSidecarExtension) sidecars_.add(withoutExtension(path));
}

void Outputs::check(const std::string& path) const {
  inputs_.protect(path);
  sidecars_.protect(path);
  if (ifExists_ == IfExists::Refuse) requireFree(path);
}

void Outputs::claim(const std::string& path, const std::string& source) {
  {
    const std::lock_guard lock(mutex_);
    if (const std::string& first = claimed_.emplace(path, source).first->second; first != source)
      throw FileError(source, "its output " + path + " is also that of " + first +
                                  ". Rename one of them, or write it elsewhere.");
  }
  check(path);
}

std::pair<std::string, OutputFormat> Target::choose(Form form, PixelFormat pixels,
                                                    imageio::FileType source) const {
  const OutputFormat chosen =
      formatNamed(inFolder ? "" : path, format, form).value_or(usualFormat(form, pixels, source));
  if (!suits(chosen, form, pixels))
    throw Error(ErrorCode::BadArgument,
                "PNG cannot hold its pixels, which are " + pixels.name() + ". Write .tif.");
  return {inFolder ? withExtension(path, chosen) : path, chosen};
}

bool write(const Target& target, const Product& product,
           const std::function<void(DraftFile&, DraftFile*)>& fill) {
  const bool pair = product.kind == Product::Kind::Pair;
  const bool clear = product.kind == Product::Kind::Clear;
  if (pair && isStream(product.path))
    throw Error(ErrorCode::BadArgument,
                "a sidecar lies beside its picture, so name a file or a folder to write.");
  // A sidecar that stayed would pass for the new picture's. An original may lie beside its own.
  const std::string sidecarPath = product.path + kSidecarExtension;
  std::vector paths{product.path};
  if (!clear && !isStream(product.path)) paths.push_back(sidecarPath);
  if (paths.size() > 1 && !pair && !isTaken(product.path) && isTaken(sidecarPath)) {
    throw FileError(sidecarPath, "may be the only copy of another original, and would pass for that of " +
                                     product.path + ". Move it, or write elsewhere.");
  }
  for (const std::string& path : paths) target.outputs.claim(path, product.source);

  const std::optional<bool> replace = mayReplace(target, product, paths);
  if (!replace) return false;
  const Access access = clear ? Access::OwnerOnly : Access::Usual;
  if (target.inFolder) makeFolders(folderOf(product.path), access);
  try {
    OutputFile file(product.path, access, *replace);
    if (file.goesToTerminal())
      throw FileError(file.name(), "is a terminal. Redirect it, or name a file to write.",
                      ErrorCode::BadArgument);
    std::optional<OutputFile> sidecar;
    if (pair) sidecar.emplace(sidecarPath, access, *replace);
    fill(file, sidecar ? &*sidecar : nullptr);
    clear ? file.commit() : file.commitWith(sidecar ? &*sidecar : nullptr, sidecarPath);
  } catch (const AlreadyExists&) {
    // Another run was quicker, and its output is now there to be judged.
    if (target.outputs.ifExists() != IfExists::Skip ||
        mayReplace(target, product, paths) == std::optional(false))
      throw;
    return false;
  }
  return true;
}

}  // namespace chaoscrypt::job
