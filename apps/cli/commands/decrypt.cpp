// chaoscrypt decrypt.
#include <algorithm>
#include <filesystem>

#include "batch/batch.hpp"
#include "batch/output_choice.hpp"
#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/packed_file.hpp"
#include "chaoscrypt/veiled.hpp"
#include "commands/commands.hpp"
#include "commands/keys.hpp"
#include "commands/reading.hpp"
#include "files/path_text.hpp"
#include "shell/console.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::cli {
namespace {

/// A packed file in a folder is named after its image. The sender's name for it gives at most an extension,
/// in case the image was renamed.
std::string packedPath(const Job& job, const std::string& storedName) {
  if (!job.intoFolder) return job.output;
  const std::string path = withoutExtension(job.output);
  const std::string extension = extensionOf(storedName);
  const bool plain = extension.size() >= 2 && extension.size() <= 10 &&
                     std::all_of(extension.begin() + 1, extension.end(),
                                 [](unsigned char c) { return std::isalnum(c) != 0; });
  return plain && extensionOf(path) != extension ? path + extension : path;
}

/// A veiled picture in a folder has its original's name, with an extension added if that was of another
/// format.
std::string unveiledPath(Job job, bool isSidecar, const std::string& storedName) {
  if (job.intoFolder && isSidecar && extensionOf(job.output) == kSidecarExtension)
    job.output = withoutExtension(job.output);
  return extensionOf(job.output) == extensionOf(storedName) ? job.output : packedPath(job, storedName);
}

std::string damageText(const DecryptReport& report, Recovery recovery) {
  std::string text = "damaged: ";
  if (report.damage.empty()) {
    text += "it was changed, but every covered pixel verifies.";
  } else {
    const std::uint64_t outside =
        report.damage.united(report.region).pixelCount() - report.region.pixelCount();
    text +=
        std::to_string(report.damage.pixelCount() - outside) + " of " +
        std::to_string(report.region.pixelCount()) + " covered pixels" +
        (outside > 0 ? " and " + std::to_string(outside) + " others" : "") + " did not verify, and " +
        (recovery == Recovery::Salvage ? "are blank."
                                       : "are shown anyway. Whoever changed the image can have chosen them.");
  }
  return report.attachmentsLost ? text + " Its metadata is lost." : text;
}

Recovery recoveryFrom(const Arguments& arguments) {
  arguments.depend("show-unverified", "salvage");
  arguments.depend("damage-mask", "salvage");
  if (arguments.has("show-unverified")) return Recovery::ShowUnverified;
  return arguments.has("salvage") ? Recovery::Salvage : Recovery::Refuse;
}

class Decryption {
 public:
  explicit Decryption(const Arguments& arguments)
      : damageMask_(arguments.text("damage-mask")),
        reading_(readOptionsFrom(arguments)),
        options_{arguments.text("context"), arguments.has("allow-chaos"), recoveryFrom(arguments), {}},
        keys_(arguments),
        choice_(arguments),
        batch_(arguments, Access::OwnerOnly) {
    reading_.salvage = options_.recovery != Recovery::Refuse;
    if (!damageMask_.empty() &&
        (batch_.many() || imageio::formatOfName(damageMask_) != imageio::OutputFormat::Png))
      throw Failure(Status::Usage, "--damage-mask takes the name of a .png file, and goes with one input.");
  }

  Status run() {
    // Only decrypting shows what an image's output is.
    return batch_.run({[](const Job&) { return ""; }, [this] { keys_.keyring(); },
                       [this](const Job& job) { return decrypt(job); }});
  }

 private:
  Decrypted open(CipherFile& file) try {
    if (keys_.willAsk()) requirePassphraseSlot(file.inspection());
    imageio::Picture& cipher = file.pixels;
    DecryptOptions options = options_;
    options.cpu.threads = batch_.threadsFor(cipher.image.info());
    options.doubtful = cipher.doubtful;
    const Image pixels = std::move(cipher.image);
    return keys_.keyring().tryEach([&](const Decryptor& key) { return key.decrypt(pixels.view(), options); });
  } catch (const Error& error) {
    if (!file.pixels.damaged ||
        (error.code() != ErrorCode::NotEncrypted && error.code() != ErrorCode::Damaged))
      throw;
    throw Error(ErrorCode::Damaged,
                "the file is truncated or corrupt, and no header in its footer verifies. Nothing of it can "
                "be decrypted; ask the sender for it again.");
  }

  Status decrypt(const Job& job) {
    CipherFile input(job.input, reading_);
    if (input.isVeiled()) return decryptVeiled(job, input);
    const imageio::Picture& cipher = input.pixels;
    const Decrypted result = open(input);
    const DecryptReport& report = result.report;
    imageio::Omissions omitted;
    OutputFile file = report.attachments.count(kFileAttachment) > 0
                          ? writePacked(job, result)
                          : writePicture(job, result, cipher.type, omitted);
    if (!damageMask_.empty()) writeDamageMask(job, result);
    file.commit();
    if (!omitted.empty())
      say(file.name() + ": lacks " + listText(omitted) +
          ", for which its format has no place. Keep the cipher image.");
    if (const FormFacts form = factsOf(report.form); form.lossy) {
      batch_.sayOnce(form.name, file.name() + ": came in the " + form.name +
                                    " form, which is lossy. Its covered pixels are the "
                                    "sender's compressed copy of the original.");
    }
    if (report.layersLeft > 0) {
      say(file.name() + ": " + std::to_string(report.layersLeft) +
          (report.layersLeft == 1 ? " more layer remains" : " more layers remain") +
          ". Decrypt it again, with the next layer's key.");
    }
    if (!report.damaged && !cipher.damaged) return Status::Done;
    say(inputName(job.input) + ": " + damageText(report, options_.recovery) + " The result is in " +
        file.name() + ".");
    return Status::Damaged;
  }

  Status decryptVeiled(const Job& job, const CipherFile& input) {
    if (!input.isSidecar && batch_.reads(input.companion)) Batch::skip();
    if (!damageMask_.empty())
      throw Error(ErrorCode::BadArgument,
                  "is veiled, and comes back whole or not at all. Leave --damage-mask out.");
    if (keys_.willAsk()) requirePassphraseSlot(input.inspection());
    DecryptOptions options = options_;
    options.cpu.threads = batch_.threadsFor(input.veiled.size());
    const Unveiled result = keys_.keyring().tryEach(
        [&](const Decryptor& key) { return unveil(key, input.veiled, options, input.picture); });
    OutputFile file =
        writeFile(job, unveiledPath(job, input.isSidecar, result.name), result.original, result.name);
    file.commit();

    const std::string picture = input.isSidecar ? input.companion : input.file.name();
    if (result.shown == Shown::Changed) {
      say(picture +
          ": what it shows was changed or saved again since it was veiled, or is another picture. " +
          file.name() + " is the original that was sealed.");
    }
    if (findVeil(result.original) != Veil::None) say(file.name() + ": is veiled itself.");
    if (result.shown != Shown::CutShort) return Status::Done;
    say(picture +
        ": damaged: the file is truncated or corrupt, but its original is whole. The result is in " +
        file.name() + ".");
    return Status::Damaged;
  }

  /// A cipher image may be the only copy of its picture, and is no earlier output unless this one has layers
  /// too.
  OutputFile create(const Job& job, const std::string& path, bool layered,
                    std::function<bool(const InputFile&)> isResult) {
    return batch_.create(job, path,
                         {std::move(isResult), [&](const InputFile& existing) {
                            return !layered && isCipherFile(existing, reading_) ? "is a cipher image" : "";
                          }});
  }

  OutputFile writePacked(const Job& job, const Decrypted& result) {
    const UnpackedFile packed =
        unpackFile(result.image.view(), result.report.attachments.at(kFileAttachment));
    return writeFile(job, packedPath(job, packed.name), packed.contents, packed.name);
  }

  OutputFile writeFile(const Job& job, const std::string& path, ByteSpan contents,
                       const std::string& sendersName) {
    const auto isResult = [&](const InputFile& existing) { return existing.equals(contents); };
    // It can be a cipher image itself.
    OutputFile file = create(
        job, path, isTaken(path) && std::filesystem::is_regular_file(path) && isResult(InputFile(path)),
        isResult);
    file.writeVerified(contents);
    if (path != "-" && !sendersName.empty() && extensionOf(path) != extensionOf(sendersName))
      say(path + ": is the file that its sender called " + sendersName + ".");
    return file;
  }

  OutputFile writePicture(const Job& job, const Decrypted& result, imageio::FileType source,
                          imageio::Omissions& omitted) {
    const Output output = choice_.choose(job, result.image.info().format, source);
    OutputFile file = create(job, output.path, result.report.layersLeft > 0, [&](const InputFile& existing) {
      return imageio::holdsPixels(existing, result.image.view());
    });
    omitted = imageio::writeImage(file, output.format, result.image.view(), result.report.attachments,
                                  {INT_MAX, batch_.threadsFor(result.image.info())});
    return file;
  }

  void writeDamageMask(const Job& job, const Decrypted& result) {
    Image mask({result.image.info().width, result.image.info().height, {}});
    result.report.damage.toMask(mask.view());
    OutputFile file = batch_.create(
        job, damageMask_, {[](const InputFile&) { return false; }, [](const InputFile&) { return ""; }});
    imageio::writeImage(file, imageio::OutputFormat::Png, mask.view());
    file.commit();
  }

  std::string damageMask_;
  imageio::ReadOptions reading_;
  DecryptOptions options_;
  OpeningKeys keys_;
  OutputChoice choice_;
  Batch batch_;
};

}  // namespace

Command decryptCommand() {
  return {"decrypt",
          "Restore images or files. It needs only the key.",
          "INPUT... -o OUTPUT [OPTION]...",
          joined({Batch::options(),
                  openingKeyOptions(),
                  {{"salvage", nullptr,
                    "Restore what still verifies in a damaged image, blank the rest and exit with 4."},
                   {"damage-mask", "FILE",
                    "With --salvage, write a PNG that is white where pixels did not verify."},
                   {"show-unverified", nullptr,
                    "With --salvage, show those pixels too. Whoever changed the image can have chosen them."},
                   {"allow-chaos", nullptr, "Open an image of scheme chaos."},
                   {"format", "png|tiff",
                    "For a folder or a pipe. The default is PNG, or TIFF for TIFF, CMYK and float."},
                   kMaxPixelsOption}}),
          "  chaoscrypt decrypt hidden.png -o photo.png\n"
          "  chaoscrypt decrypt public.jpg -o original.jpg -k new.key -k old.key\n"
          "  chaoscrypt decrypt inbox -o scans --key-file ana.key\n"
          "  chaoscrypt decrypt torn.png -o rest.png -k my.key --salvage --damage-mask lost.png\n",
          [](const Arguments& arguments) { return Decryption(arguments).run(); }};
}

}  // namespace chaoscrypt::apps::cli
