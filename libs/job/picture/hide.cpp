#include "job/picture/hide.hpp"

#include <cstring>

#include "chaoscrypt/packed_file.hpp"
#include "chaoscrypt/veiled.hpp"
#include "files/path_text.hpp"
#include "job/picture/marks.hpp"
#include "job/picture/open.hpp"
#include "job/picture/sealed_boxes.hpp"
#include "job/picture/storing.hpp"

namespace chaoscrypt::job {
namespace {

using Earlier = Product::Earlier;
using Kind = Notice::Kind;

Source packed(InputFile file, const std::string& path) {
  PackedFile bytes = packFile(file.size(), path, [&](std::uint8_t* to) { file.read(0, to, file.size()); });
  Source source{path, std::move(file), {}};
  source.picture.image = std::move(bytes.image);
  source.picture.metadata[kFileAttachment] = std::move(bytes.record);
  return source;
}

/// All that decides what a result hides, but for its keys.
std::string identityOf(const Cover& cover, const HideOptions& options) {
  std::string text;
  for (const int setting : {static_cast<int>(options.form), int{options.asFile}, int{options.pixelsOnly},
                            static_cast<int>(options.scheme), options.maxSide, options.robust.quality,
                            static_cast<int>(options.paint), options.quality, int{options.sidecar}})
    text += std::to_string(setting) + ' ';
  for (const std::string& field : options.publicFields) text += field + ' ';
  return text + cover.identity() + '\0' + options.context + '\0';
}

/// Gives the source a file: a lossless copy of its pixels and metadata.
void makeOriginal(Source& source, int threads, Notices& notices) {
  const imageio::Picture& picture = source.picture;
  const OutputFormat format = usualFormat(Form::Exact, picture.image.info().format, imageio::FileType::Png);
  source.path = (source.path.empty() ? "original" : withoutExtension(source.path)) + extensionFor(format);
  DraftFile copy(source.path);
  const imageio::Omissions omitted =
      writeImage(copy, format, picture.image.view(), picture.metadata, {INT_MAX, threads});
  source.file = copy.readBack();
  notices.push_back({Kind::SealsCopy});
  if (!omitted.empty()) notices.push_back({Kind::NoPlaceFor, omitted});
  if (!picture.leftOut.empty()) notices.push_back({Kind::LeftOut, picture.leftOut});
}

/// One picture on its way into a file.
class Hiding {
 public:
  Hiding(Source source, const Covering& covering, const HideOptions& options, SealingKeys& keys,
         const Target& target, std::string mark)
      : source_(std::move(source)),
        covering_(covering),
        options_(options),
        keys_(keys),
        target_(target),
        mark_(std::move(mark)) {
    std::tie(written_.path, format_) =
        target.choose(options.form, source_.picture.info().format, source_.picture.type);
  }

  Written run() {
    const bool veiled = options_.form == Form::Veiled;
    const Product product{written_.path, source_.name(),
                          veiled && options_.sidecar ? Product::Kind::Pair : Product::Kind::Cipher,
                          [this] { return judge(); }, objectionToReplacing};
    written_.skipped = !write(target_, product, [&](DraftFile& file, DraftFile* sidecar) {
      if (veiled && options_.withoutOriginal) return writeShown(file);
      const Encryptor encryptor = keys_.next();
      if (veiled) return writeVeiled(encryptor, file, sidecar);
      store(encryptPixels(source_, covering_.region, options_, encryptor, target_.threads, written_.notices),
            encryptor, options_.context, {format_, mark_, target_.threads}, file);
    });
    return std::move(written_);
  }

 private:
  const Bytes& shownCopy() {
    if (!shown_.empty()) return shown_;
    if (!source_.file) makeOriginal(source_, target_.threads, written_.notices);
    const Attachments metadata = credits::publicPart(source_.picture.metadata, options_.publicFields);
    return shown_ = encodeShownCopy(std::move(source_.picture), covering_.region,
                                    {format_, options_.quality, options_.maxSide,
                                     covering_.paint(options_.paint, target_.threads), metadata},
                                    written_.path);
  }

  void writeShown(DraftFile& file) {
    file.writeVerified(shownCopy());
    written_.notices.push_back({Kind::WithoutOriginal});
  }

  void writeVeiled(const Sealer& sealer, DraftFile& file, DraftFile* sidecar) {
    const Bytes& shown = shownCopy();
    VeilOptions options{
        {}, source_.path, options_.sidecar, options_.sidecar ? pairMark(mark_, shown) : mark_};
    if (!source_.sideways) {
      options.cipher.region = covering_.region;
      options.cipher.attachments[kBoxesAttachment] = SealedBoxes::encode(covering_, options_);
    }
    options.cipher.scheme = options_.scheme;
    options.cipher.context = options_.context;
    options.cipher.cpu.threads = std::min(target_.threads, threadCount(source_.file->size(), 0));
    const Bytes original = source_.file->contents();
    if (findVeil(original) == Veil::Picture) written_.notices.push_back({Kind::VeiledAgain});
    const VeiledFiles files = veil(sealer, shown, original, options);
    file.writeVerified(files.picture);
    if (sidecar != nullptr) sidecar->writeVerified(files.sidecar);

    const Unveiled opened =
        unveil(Opener(sealer), options_.sidecar ? files.sidecar : files.picture,
               {options_.context, true, Recovery::Refuse, options.cipher.cpu}, files.picture);
    if (opened.shown != Shown::Same || opened.original != original) file.refuseReadBack();
    written_.notices.push_back({options_.sidecar ? Kind::OriginalInSidecar : Kind::CarriesOriginal});
  }

  Earlier judge() {
    if (isDone(written_.path, mark_, keys_, options_.context)) return Earlier::Done;
    const std::string sidecar = written_.path + kSidecarExtension;
    if (!options_.sidecar || isTaken(written_.path) == isTaken(sidecar))
      return opensToSource(written_.path) ? Earlier::Done : Earlier::Other;
    // Half of a pair: a run was killed, or the other half was deleted.
    const bool ours =
        isTaken(sidecar)
            ? (!keys_.isPassphrase() && isPairMark(markOfVeiled(InputFile(sidecar).contents()), mark_)) ||
                  opensToSource(sidecar)
            : digestOfShown(InputFile(written_.path).contents()) == digestOfShown(shownCopy()) &&
                  findVeil(InputFile(written_.path).contents()) == Veil::Trace;
    return ours ? Earlier::Unfinished : Earlier::Other;
  }

  /// For a result without the mark, as one whose source was moved since.
  bool opensToSource(const std::string& path) try {
    Examined earlier = examine(path);
    const Inspection found = earlier.inspection();
    if (found.form != options_.form || found.form == Form::Robust || found.scheme != options_.scheme ||
        !(found.region == covering_.region) || found.slots.size() != keys_.slots() ||
        options_.sidecar != (earlier.isSidecar || !earlier.companion.empty()))
      return false;
    const Restored restored = open(earlier, keys_.keyring(), {options_.context, true, Recovery::Refuse, {}});
    if (restored.file) return source_.file && source_.file->equals(restored.file->contents);
    const Image& pixels = source_.picture.image;
    return !pixels.empty() && (source_.picture.leftOut.empty() || options_.pixelsOnly) &&
           restored.image.info() == pixels.info() &&
           std::memcmp(restored.image.view().data, pixels.view().data,
                       pixels.info().rowBytes() * pixels.info().height) == 0;
  } catch (const Error&) {
    return false;
  }

  Source source_;
  const Covering& covering_;
  const HideOptions& options_;
  SealingKeys& keys_;
  const Target& target_;
  std::string mark_;
  OutputFormat format_ = OutputFormat::Png;
  Bytes shown_;
  Written written_;
};

Written passThrough(const InputFile& input, const Target& target) {
  const Bytes bytes = input.contents();
  const Product copy{
      target.path, input.name(), Product::Kind::Copy,
      [&] {
        return isFile(target.path) && InputFile(target.path).equals(bytes) ? Earlier::Done : Earlier::Other;
      },
      [&](const InputFile& earlier) { return earlier.equals(bytes) ? "" : "is another file"; }};
  return {target.path, !write(target, copy, [&](DraftFile& file, DraftFile*) { file.writeVerified(bytes); })};
}

}  // namespace

Written hide(Source source, const Covering& covering, const HideOptions& options, SealingKeys& keys,
             const Target& target) {
  return Hiding(std::move(source), covering, options, keys, target, "").run();
}

Written hideFile(const std::string& path, const imageio::ReadOptions& reading, const Cover& cover,
                 const HideOptions& options, SealingKeys& keys, const Target& target) {
  // A packed file keeps its whole name in front of the image's extension, even if it is a PNG itself.
  Target named = target;
  if (options.asFile && target.inFolder)
    named.path += extensionFor(target.format.value_or(OutputFormat::Png));
  formatNamed(target.inFolder ? "" : target.path, target.format, options.form);
  if (!target.inFolder) target.outputs.check(target.path);

  // The mark is taken first, so that a change while the file is read cannot pass for done.
  const bool resumes = target.outputs.ifExists() == IfExists::Skip;
  const std::string mark =
      target.inFolder || resumes ? sourceMark(path, keys.identity(identityOf(cover, options))) : "";
  for (const imageio::FileType type : {imageio::FileType::Png, imageio::FileType::Tiff}) {
    const std::string earlier = named.choose(options.form, {}, type).first;
    if (resumes && isDone(earlier, mark, keys, options.context)) return {earlier, true};
  }

  const std::string name = path == "-" ? "" : path;
  const InputFile input(path);
  Written written;
  const auto work = [&](const imageio::CodecFor& codecFor) {
    // Standard input cannot be opened a second time.
    InputFile file(Descriptor(dup(input.descriptor())), input.name());
    Source source = options.asFile ? packed(std::move(file), name)
                                   : Source::read(std::move(file), name, reading, codecFor);
    Notices notices;
    const Covering covering = coveringFor(cover, source, options.form, notices);
    // A veiled picture with nothing painted still hides its metadata.
    written = covering.region.empty() && options.form != Form::Veiled
                  ? passThrough(input, target)
                  : Hiding(std::move(source), covering, options, keys, named, mark).run();
    written.notices.insert(written.notices.begin(), notices.begin(), notices.end());
  };
  options.gpu&& options.form == Form::Veiled ? options.gpu->attempt(work) : work({});
  return written;
}

}  // namespace chaoscrypt::job
