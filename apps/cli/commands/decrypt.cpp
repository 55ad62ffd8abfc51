// chaoscrypt decrypt.
#include <algorithm>
#include <filesystem>

#include "batch/batch.hpp"
#include "batch/output_choice.hpp"
#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/packed_file.hpp"
#include "commands/commands.hpp"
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
        maxCost_(maxPassphraseCost(arguments)),
        reading_(readOptionsFrom(arguments)),
        options_{arguments.text("context"), arguments.has("allow-chaos"), recoveryFrom(arguments), {}},
        keys_(keysFrom(arguments)),
        choice_(arguments),
        batch_(arguments, Access::OwnerOnly) {
    reading_.salvage = options_.recovery != Recovery::Refuse;
    if (!keys_.empty())
      about(arguments.text("key-file"), [&] { decryptor_.emplace(keys_.front(), maxCost_); });
    if (!damageMask_.empty() &&
        (batch_.many() || imageio::formatOfName(damageMask_) != imageio::OutputFormat::Png))
      throw Failure(Status::Usage, "--damage-mask takes the name of a .png file, and goes with one input.");
  }

  Status run() {
    // Only decrypting shows what an image's output is.
    return batch_.run({[](const Job&) { return false; }, [this] { decryptor(); },
                       [this](const Job& job) { return decrypt(job); }});
  }

 private:
  /// The first call is made by one thread alone.
  const Decryptor& decryptor() {
    if (!decryptor_) decryptor_.emplace(askPassphrase(false), maxCost_);
    return *decryptor_;
  }

  /// Says so, in place of asking for a passphrase that cannot open the image.
  static void requirePassphraseSlot(ConstImageView cipher) {
    const SlotType slot = inspect(cipher).slots.at(0).type;
    if (slot == SlotType::Raw || slot == SlotType::X25519)
      throw Error(ErrorCode::WrongKey, "opens with a key file, not a passphrase. Give --key-file.");
  }

  Decrypted open(imageio::Picture& cipher) try {
    if (!decryptor_) requirePassphraseSlot(cipher.image.view());
    DecryptOptions options = options_;
    options.cpu.threads = batch_.threadsFor(cipher.image.info());
    options.doubtful = cipher.doubtful;
    const Image pixels = std::move(cipher.image);
    return decryptor().decrypt(pixels.view(), options);
  } catch (const Error& error) {
    if (!cipher.damaged || (error.code() != ErrorCode::NotEncrypted && error.code() != ErrorCode::Damaged))
      throw;
    throw Error(ErrorCode::Damaged,
                "the file is truncated or corrupt, and no header in its footer verifies. Nothing of it can "
                "be decrypted; ask the sender for it again.");
  }

  Status decrypt(const Job& job) {
    imageio::Picture cipher = readCipherFile(job.input, reading_);
    const Decrypted result = open(cipher);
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
    const std::string path = packedPath(job, packed.name);
    const auto isResult = [&](const InputFile& existing) { return existing.equals(packed.contents); };
    // A packed file can be a cipher image itself.
    OutputFile file = create(
        job, path, isTaken(path) && std::filesystem::is_regular_file(path) && isResult(InputFile(path)),
        isResult);
    file.writeVerified(packed.contents);
    if (path != "-" && !packed.name.empty() && extensionOf(path) != extensionOf(packed.name))
      say(path + ": is the file that its sender called " + packed.name + ".");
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
  int maxCost_;
  imageio::ReadOptions reading_;
  DecryptOptions options_;
  std::vector<Key> keys_;
  OutputChoice choice_;
  Batch batch_;
  std::optional<Decryptor> decryptor_;
};

}  // namespace

Command decryptCommand() {
  return {
      "decrypt",
      "Restore images or files. It needs only the key.",
      "INPUT... -o OUTPUT [OPTION]...",
      joined(
          {Batch::options(),
           keyOptions(),
           {{"max-passphrase-cost", "N", "Let a passphrase take up to 2^N KiB of memory. The default is 20."},
            {"salvage", nullptr,
             "Restore what still verifies in a damaged image, blank the rest and exit with 4."},
            {"damage-mask", "FILE", "With --salvage, write a PNG that is white where pixels did not verify."},
            {"show-unverified", nullptr,
             "With --salvage, show those pixels too. Whoever changed the image can have chosen them."},
            {"allow-chaos", nullptr, "Open an image of scheme chaos."},
            {"format", "png|tiff",
             "For a folder or a pipe. The default is PNG, or TIFF for TIFF, CMYK and float."},
            kMaxPixelsOption}}),
      "  chaoscrypt decrypt hidden.png -o photo.png\n"
      "  chaoscrypt decrypt inbox -o scans --key-file ana.key\n"
      "  chaoscrypt decrypt torn.png -o rest.png -k my.key --salvage --damage-mask lost.png\n",
      [](const Arguments& arguments) { return Decryption(arguments).run(); }};
}

}  // namespace chaoscrypt::apps::cli
