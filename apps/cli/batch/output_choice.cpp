#include "batch/output_choice.hpp"

#include <algorithm>

#include "files/path_text.hpp"

namespace chaoscrypt::apps::cli {
namespace {

std::string pathWith(const std::string& name, imageio::OutputFormat format) {
  return imageio::formatOfName(name) == format ? name : name + extensionFor(format);
}

bool isOneOf(const std::string& extension, std::initializer_list<const char*> extensions) {
  return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
}

/// Empty for an extension that is not a picture format's.
std::string objectionTo(const std::string& extension) {
  if (isOneOf(extension, {".jpg", ".jpeg", ".jfif", ".heic", ".heif", ".avif", ".jxl", ".jp2"}))
    return "this format is lossy, and would change pixel values";
  if (extension == ".webp")
    return "WebP is lossy by default, and even lossless WebP changes transparent pixels";
  if (extension == ".gif") return "GIF holds only 256 colours";
  if (isOneOf(extension, {".bmp", ".pbm", ".pgm", ".ppm", ".pnm", ".tga", ".ico"}))
    return "this format is too narrow for some depths, alpha or metadata";
  return "";
}

imageio::OutputFormat usualFormat(Form form, PixelFormat pixels, imageio::FileType source) {
  using imageio::FileType, imageio::OutputFormat;
  switch (form) {
    case Form::Exact:
      return source != FileType::Tiff && holdsExactly(OutputFormat::Png, pixels) ? OutputFormat::Png
                                                                                 : OutputFormat::Tiff;
    case Form::Veiled:  // JPEG would blur a screenshot's text.
      if (source == FileType::Png || source == FileType::Gif || pixels.hasAlpha()) return OutputFormat::Png;
      break;
    case Form::Robust:
      break;
  }
  return OutputFormat::Jpeg;
}

}  // namespace

OutputChoice::OutputChoice(const Arguments& arguments, Form form)
    : asked_(imageio::formatOfName("name." + arguments.text("format"))), form_(form) {
  if (asked_ == imageio::OutputFormat::Jpeg && form == Form::Exact)
    throw Failure(Status::Usage, "--format jpeg: " + objectionTo(".jpg") + ". It needs --veil or --robust.");
  if (asked_ == imageio::OutputFormat::Tiff && form == Form::Veiled)
    throw Failure(Status::Usage, "--format tiff: a veiled picture is JPEG or PNG.");
}

void OutputChoice::checkName(const Job& job, const char* jpegAdvice) const {
  const bool isDevice = job.output.rfind("/dev/", 0) == 0 && extensionOf(job.output).empty();
  if (job.intoFolder || job.output == "-" || isDevice) return;
  const std::optional<imageio::OutputFormat> named = imageio::formatOfName(job.output);
  if (form_ == Form::Veiled && (named ? named == imageio::OutputFormat::Tiff
                                      : !asked_ || !objectionTo(extensionOf(job.output)).empty()))
    throw Failure(
        Status::Usage,
        job.output +
            ": a veiled picture is JPEG or PNG. End its name with .jpg or .png, or with / for a folder.");
  const std::string objection = form_ != Form::Exact && named ? "" : objectionTo(extensionOf(job.output));
  if (!objection.empty()) {
    throw Failure(Status::Usage,
                  job.output + ": " + objection + ". Write .png or .tif." + (named ? jpegAdvice : ""));
  }
  if (named && asked_ && named != asked_)
    throw Failure(Status::Usage, job.output + ": its extension and --format disagree. Leave --format out.");
  if (!named && !asked_) {
    throw Failure(
        Status::Usage,
        job.output + ": its name gives no format. End it with .png or .tif, or with / for a folder.");
  }
}

Output OutputChoice::choose(const Job& job, PixelFormat pixels, imageio::FileType source) const {
  checkName(job);
  const imageio::OutputFormat usual = usualFormat(form_, pixels, source);
  const imageio::OutputFormat format =
      asked_.value_or(job.intoFolder ? usual : imageio::formatOfName(job.output).value_or(usual));
  if (form_ == Form::Exact && !imageio::holdsExactly(format, pixels)) {
    throw Failure(Status::Usage, inputName(job.input) + ": PNG cannot hold its pixels, which are " +
                                     pixels.name() + ". Write .tif.");
  }
  return {job.intoFolder ? pathWith(job.output, format) : job.output, format};
}

std::vector<std::string> OutputChoice::possiblePaths(const Job& job) const {
  if (!job.intoFolder) return {job.output};
  if (asked_) return {pathWith(job.output, *asked_)};
  return {pathWith(job.output, usualFormat(form_, {}, imageio::FileType::Png)),
          pathWith(job.output, usualFormat(form_, {}, imageio::FileType::Tiff))};
}

}  // namespace chaoscrypt::apps::cli
