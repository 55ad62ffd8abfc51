#include "batch/batch.hpp"
#include "batch/output_choice.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/packed_file.hpp"
#include "commands/cover.hpp"
#include "commands/robust_form.hpp"
#include "formats/image_reader.hpp"
#include "keys/key_options.hpp"
#include "keys/prompt.hpp"
#include "shell/command.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::cli {
namespace {

Picture readAsFile(const std::string& path) {
  const InputFile file(path);
  PackedFile packed = packFile(file.size(), path == "-" ? "" : path,
                               [&](std::uint8_t* bytes) { file.read(0, bytes, file.size()); });
  Picture picture;
  picture.image = std::move(packed.image);
  picture.metadata[kFileAttachment] = std::move(packed.record);
  picture.fileBytes = file.size();
  return picture;
}

Picture readAsPicture(const std::string& path, const ReadOptions& options) {
  try {
    return readPicture(InputFile(path), options);
  } catch (const UnreadableImage& refusal) {
    throw Failure(refusal.status(), refusal.what() + std::string(" --as-file encrypts any file whole."));
  }
}

class Encryption {
 public:
  explicit Encryption(const Arguments& arguments)
      : asFile_(arguments.has("as-file")),
        cost_(static_cast<int>(
            arguments.integer("passphrase-cost", limits::kMinScryptLogN, limits::kMaxScryptLogN)
                .value_or(limits::kDefaultScryptLogN))),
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
  }

  Status run() {
    return batch_.run({[this](const Job& job) { return choice_.possiblePaths(named(job)); },
                       [this] { encryptor(); }, [this](const Job& job) { return encrypt(named(job)); }});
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

  Status encrypt(const Job& job) {
    choice_.checkName(job, " With --robust, which is lossy itself, a cipher image can be JPEG.");
    Picture source = asFile_ ? readAsFile(job.input) : readAsPicture(job.input, reading_);
    const Region region = cover_.regionFor(source.image.info());
    const Output output = choice_.choose(job, source.image.info().format, source.type);
    OutputFile file = batch_.create(job, output.path);

    EncryptOptions options = options_;
    options.region = region;
    options.attachments = std::move(source.metadata);
    options.cpu.threads = batch_.threadsFor(source.image.info());
    if (robust_) {
      const std::string loss =
          robust_->encrypt(encryptor(), std::move(source.image), options, file, output.format);
      file.commit();
      say(file.name() + ": " + loss);
      noteLeftOut(job, source);
      return Status::Done;
    }
    const bool mostlyNoise = region.pixelCount() > source.image.info().pixels() / 4 * 3;
    const Image cipher = encryptor().encrypt(source.image.view(), options);
    source.image = Image();
    writeImage(file, output.format, cipher.view(), {}, {!mostlyNoise, options.cpu.threads});
    file.commit();
    noteLeftOut(job, source);
    noteGrowth(source, file);
    return Status::Done;
  }

  void noteLeftOut(const Job& job, const Picture& source) {
    if (source.leftOut.empty()) return;
    batch_.sayOnce(source.leftOut, inputName(job.input) + ": also holds " + source.leftOut +
                                       ", which is not kept. --as-file keeps the whole file.");
  }

  void noteGrowth(const Picture& source, const OutputFile& file) {
    if (file.size() > 4 * source.fileBytes && file.size() > 1000000) {
      batch_.sayOnce("growth",
                     file.name() + ": is " + sizeText(file.size()) + ", from " + sizeText(source.fileBytes) +
                         ", since every pixel is stored exactly. --as-file hides the whole file at its "
                         "own size.");
    }
  }

  bool asFile_;
  int cost_;
  ReadOptions reading_;
  std::vector<Key> keys_;
  std::optional<RobustForm> robust_;
  OutputChoice choice_;
  Batch batch_;
  Cover cover_;
  EncryptOptions options_;
  std::optional<Encryptor> shared_;
};

Status encrypt(const Arguments& arguments) {
  arguments.exclude("as-file", {"region", "mask", "robust"});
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

}  // namespace chaoscrypt::cli
