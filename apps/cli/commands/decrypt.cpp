// chaoscrypt decrypt.
#include <algorithm>
#include <filesystem>

#include "batch/batch.hpp"
#include "commands/commands.hpp"
#include "commands/reading.hpp"
#include "commands/wording.hpp"
#include "shell/key_options.hpp"

namespace chaoscrypt::apps::cli {
namespace {

Recovery recoveryFrom(const Arguments& arguments) {
  arguments.depend("show-unverified", "salvage");
  arguments.depend("damage-mask", "salvage");
  if (arguments.has("show-unverified")) return Recovery::ShowUnverified;
  return arguments.has("salvage") ? Recovery::Salvage : Recovery::Refuse;
}

void writeDamageMask(const job::Restored& restored, const job::Examined& input, const std::string& path,
                     job::Outputs& outputs) {
  const Region& lost = restored.lostPixels;
  job::Restored mask;
  mask.image = Image({lost.imageWidth(), lost.imageHeight(), {}});
  lost.toMask(mask.image.view());
  job::save(mask, input, {outputs, path});
}

Status decrypt(const Arguments& arguments) {
  const DecryptOptions options{
      arguments.text("context"), arguments.has("allow-chaos"), recoveryFrom(arguments), {}};
  imageio::ReadOptions reading = readOptionsFrom(arguments);
  reading.salvage = options.recovery != Recovery::Refuse;
  OpeningKeys keys(arguments);
  Batch batch(arguments);
  arguments.exclude("original", {"format"});
  const std::string damageMask = arguments.text("damage-mask");
  if (!damageMask.empty() &&
      (batch.many() || imageio::formatOfName(damageMask) != imageio::OutputFormat::Png))
    throw Failure(Status::Usage, "--damage-mask takes the name of a .png file, and goes with one input.");

  return batch.run(
      [&] { keys.keyring(); },
      [&](const std::string& path, const job::Target& target) -> Batch::Result {
        if (job::comesWithItsPicture(path, batch.outputs())) return {{"", true}};
        if (!target.inFolder) target.outputs.check(target.path);  // Before a passphrase is asked for in vain.
        job::Examined input = job::examine(path, reading);
        if (!damageMask.empty() && input.isVeiled())
          throw Error(ErrorCode::BadArgument,
                      "is veiled, so its damage lies in bytes and not in pixels. Leave --damage-mask out.");
        const job::Restored restored =
            job::open(input, keys.keyringFor([&] { return input.inspection(); }), options, target.threads);
        if (!damageMask.empty()) writeDamageMask(restored, input, damageMask, target.outputs);
        return {job::save(restored, input, target,
                          arguments.has("original") ? job::Wanted::WholeFile : job::Wanted::ByName),
                restored.damage ? damageText(restored, options.recovery) : ""};
      });
}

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
                   {"original", nullptr,
                    "Write the whole file that an exact image holds besides its pixels, whatever the "
                    "output's name."},
                   {"allow-chaos", nullptr, "Open an image of scheme chaos."},
                   {"format", "png|tiff",
                    "For a folder or a pipe. The default is PNG, or TIFF for TIFF, CMYK and float."},
                   kMaxPixelsOption}}),
          "  chaoscrypt decrypt hidden.png -o photo.png\n"
          "  chaoscrypt decrypt public.jpg -o original.jpg -k new.key -k old.key\n"
          "  chaoscrypt decrypt inbox -o scans --key-file ana.key\n"
          "  chaoscrypt decrypt torn.png -o rest.png -k my.key --salvage --damage-mask lost.png\n",
          decrypt};
}

}  // namespace chaoscrypt::apps::cli
