// chaoscrypt encrypt.
#include "batch/batch.hpp"
#include "batch/output_choice.hpp"
#include "batch/source_mark.hpp"
#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/packed_file.hpp"
#include "commands/commands.hpp"
#include "commands/cover.hpp"
#include "commands/reading.hpp"
#include "commands/robust_form.hpp"
#include "imageio/metadata/blocks.hpp"
#include "shell/console.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::cli {
namespace {

imageio::Picture readAsFile(const std::string& path) {
  const InputFile file(path);
  PackedFile packed = packFile(file.size(), path == "-" ? "" : path,
                               [&](std::uint8_t* bytes) { file.read(0, bytes, file.size()); });
  imageio::Picture picture;
  picture.image = std::move(packed.image);
  picture.metadata[kFileAttachment] = std::move(packed.record);
  picture.fileBytes = file.size();
  return picture;
}

imageio::Picture readAsPicture(const std::string& path, const imageio::ReadOptions& options) {
  try {
    return imageio::readPicture(InputFile(path), options);
  } catch (const imageio::UnreadableImage& refusal) {
    throw Failure(Status::InputOutput,
                  Failure("", refusal).what() + std::string(" --as-file encrypts any file whole."));
  }
}

class Encryption {
 public:
  explicit Encryption(const Arguments& arguments)
      : asFile_(arguments.has("as-file")),
        cost_(passphraseCost(arguments)),
        reading_(readOptionsFrom(arguments)),
        keys_(keysFrom(arguments)),
        robust_(RobustForm::from(arguments)),
        choice_(arguments, robust_.has_value()),
        batch_(arguments, Access::Usual),
        cover_(arguments) {
    options_.context = arguments.text("context");
    if (arguments.text("scheme") == "chaos") {
      options_.scheme = Scheme::Chaos;
      say("warning: scheme chaos is for study and promises no secrecy. Do not use it to hide anything.");
    }
    settings_ = settingsIdentity();
  }

  Status run() {
    return batch_.run({[this](const Job& job) { return isMarkedDone(named(job)); }, [this] { encryptor(); },
                       [this](const Job& job) { return encrypt(job); }});
  }

 private:
  /// A packed file keeps its whole name in front of the image's extension, even if it is a PNG itself.
  Job named(Job job) const {
    if (asFile_ && job.intoFolder) job.output += choice_.usualExtension();
    return job;
  }

  /// A passphrase is derived once, and its images share a slot. Other keys cost nothing, so each image gets
  /// slots of its own, which link it to no other. The first call is made by one thread alone.
  Encryptor encryptor() {
    if (keys_.empty()) keys_.push_back(askPassphrase(true));
    if (keys_.front().kind() != Key::Kind::Passphrase) return Encryptor(keys_);
    if (!shared_) shared_.emplace(keys_, cost_);
    return *shared_;
  }

  /// All that decides what an output hides, and who opens it. A passphrase is left out, lest a mark tell it.
  SecretBytes settingsIdentity() const {
    const std::string text = std::string(asFile_ ? "file " : "picture ") + factsOf(options_.scheme).name +
                             ' ' + (robust_ ? robust_->identity() : "exact") + ' ' + cover_.identity() +
                             '\0' + options_.context + '\0';
    SecretBytes identity(text.begin(), text.end());
    for (const Key& key : keys_) {
      if (key.kind() != Key::Kind::Passphrase)
        identity.insert(identity.end(), key.material().begin(), key.material().end());
    }
    return identity;
  }

  bool isMarkedDone(const Job& job) const {
    const std::string mark = sourceMark(job.input, settings_);
    const std::vector<std::string> paths = choice_.possiblePaths(job);
    return std::any_of(paths.begin(), paths.end(),
                       [&](const std::string& path) { return bearsMark(path, mark); });
  }

  /// For an output without the mark, as one whose input was moved since.
  bool decryptsTo(const InputFile& existing, const imageio::Picture& source, const Region& region) try {
    {
      const std::lock_guard lock(mutex_);
      if (keys_.empty()) keys_.push_back(askPassphrase(false));
      if (!decryptor_) decryptor_.emplace(keys_.front(), std::max(cost_, limits::kDefaultMaxScryptLogN));
    }
    const Image cipher = imageio::readPicture(existing, {reading_.maxPixels, false}).image;
    const Inspection found = inspect(cipher.view());
    if (found.form != Form::Exact || robust_ || found.scheme != options_.scheme ||
        !(found.region == region) || found.slots.size() != keys_.size())
      return false;
    const Image restored =
        decryptor_->decrypt(cipher.view(), {options_.context, true, Recovery::Refuse, {}}).image;
    const ImageInfo& info = source.image.info();
    return restored.info() == info &&
           std::memcmp(restored.view().data, source.image.view().data, info.rowBytes() * info.height) == 0;
  } catch (const Error&) {
    return false;
  }

  Status encrypt(const Job& listed) {
    const Job job = named(listed);
    choice_.checkName(job, " With --robust, which is lossy itself, a cipher image can be JPEG.");
    // Taken first, so that a change while the input is read cannot pass for done.
    const std::string mark = job.intoFolder || batch_.skipsExisting() ? sourceMark(job.input, settings_) : "";
    imageio::Picture source = asFile_ ? readAsFile(job.input) : readAsPicture(job.input, reading_);
    const Region region = cover_.regionFor(job.input, source);
    const Output output = choice_.choose(job, source.image.info().format, source.type);
    OutputFile file =
        batch_.create(listed, output.path,
                      {[&](const InputFile& existing) {
                         return bearsMark(output.path, mark) || decryptsTo(existing, source, region);
                       },
                       [&](const InputFile& existing) {
                         return isCipherFile(existing, reading_) ? "" : "is not a cipher image";
                       }});

    const std::string warning = region.isWhole() ? "" : cover_.warningFor(source);
    const bool previews = !region.isWhole() && imageio::removePreviews(source.metadata);
    EncryptOptions options = options_;
    options.region = region;
    options.attachments = std::move(source.metadata);
    options.cpu.threads = batch_.threadsFor(source.image.info());
    const std::string loss =
        robust_ ? robust_->encrypt(encryptor(), std::move(source.image), options, file, output.format, mark)
                : encryptExactly(std::move(source.image), options, file, output.format, mark);
    file.commit();

    const std::string name = inputName(job.input);
    if (!loss.empty()) say(file.name() + ": " + loss);
    if (!warning.empty()) say(name + ": " + warning);
    if (previews) source.leftOut.emplace_back("a thumbnail that shows what is covered");
    if (!source.leftOut.empty()) {
      say(name + ": also holds " + listText(source.leftOut) +
          (source.leftOut.size() > 1 ? ", which are" : ", which is") +
          " not kept. --as-file keeps the whole file.");
    }
    if (!robust_) noteGrowth(source, file);
    return Status::Done;
  }

  /// Nothing is lost, so there is nothing to tell.
  std::string encryptExactly(Image source, const EncryptOptions& options, DraftFile& file,
                             imageio::OutputFormat format, const std::string& mark) {
    const bool mostlyNoise = options.region->pixelCount() > source.info().pixels() / 4 * 3;
    const int compressedRows = mostlyNoise ? 0 : source.info().height;
    const Image cipher = encryptor().encrypt(source.view(), options);
    source = Image();
    imageio::writeImage(file, format, cipher.view(), {},
                        {compressedRows, options.cpu.threads, options.region->isWhole(), mark});
    return "";
  }

  void noteGrowth(const imageio::Picture& source, const OutputFile& file) {
    if (file.size() > 4 * source.fileBytes && file.size() > 1000000) {
      batch_.sayOnce("growth",
                     file.name() + ": is " + sizeText(file.size()) + ", from " + sizeText(source.fileBytes) +
                         ", since every pixel is stored exactly. --as-file hides the whole file at its "
                         "own size.");
    }
  }

  bool asFile_;
  int cost_;
  imageio::ReadOptions reading_;
  std::vector<Key> keys_;
  std::optional<RobustForm> robust_;
  OutputChoice choice_;
  Batch batch_;
  Cover cover_;
  EncryptOptions options_;
  SecretBytes settings_;
  std::optional<Encryptor> shared_;
  std::mutex mutex_;
  std::optional<Decryptor> decryptor_;
};

Status encrypt(const Arguments& arguments) {
  for (const Option& option : Cover::options()) arguments.exclude("as-file", {option.name});
  arguments.exclude("as-file", {"robust"});
  arguments.exclude("passphrase-cost", {"key-file", "recipient"});
  return Encryption(arguments).run();
}

}  // namespace

Command encryptCommand() {
  return {"encrypt",
          "Encrypt images, or regions of them, into images.",
          "INPUT... -o OUTPUT [OPTION]...",
          joined({Batch::options(),
                  keyOptions(),
                  {{"recipient", "KEY",
                    "Encrypt for this line from `keygen --x25519`, or a file that holds it.", 0, true},
                   {"passphrase-cost", "N", "Derive the key with 2^N KiB of memory. The default is 18."}},
                  Cover::options(),
                  RobustForm::options(),
                  {{"as-file", nullptr,
                    "Encrypt the bytes of any file into an image of about its size. Decrypting returns the "
                    "identical "
                    "file."},
                   {"format", "png|tiff|jpeg",
                    "For a folder or a pipe. The default is PNG, TIFF for TIFF, CMYK and float, and JPEG "
                    "with --robust."},
                   {"scheme", "sealed|chaos",
                    "The default is sealed. chaos is for study, and promises no secrecy."},
                   kMaxPixelsOption}}),
          "  chaoscrypt encrypt photo.jpg -o hidden.png\n"
          "  chaoscrypt encrypt id.heic -o id.png -r 120,80,300,400 -r 600x90+500+710 -k my.key\n"
          "  chaoscrypt encrypt scans -o outbox --recipient ana.recipient --skip-existing\n"
          "  chaoscrypt encrypt --robust photo.jpg -o post.jpg -r 160,50,130,140 --max-side 1600\n"
          "  chaoscrypt encrypt --as-file pages.tif -o pages.png --passphrase-file words.txt\n",
          encrypt};
}

}  // namespace chaoscrypt::apps::cli
