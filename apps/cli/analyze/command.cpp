// chaoscrypt analyze.
#include "commands/commands.hpp"

#include <charconv>

#include "analyze/findings.hpp"
#include "analyze/plot.hpp"
#include "commands/reading.hpp"
#include "files/output_file.hpp"
#include "imageio/image_writer.hpp"
#include "shell/console.hpp"

namespace chaoscrypt::apps::cli {
namespace {

double alphaFrom(const Arguments& arguments) {
  if (!arguments.has("alpha")) return analysis::kDefaultAlpha;
  const std::string text = arguments.text("alpha");
  double alpha = 0;
  const char* const end = std::from_chars(text.data(), text.data() + text.size(), alpha).ptr;
  about("--alpha " + text, [&] { analysis::validateAlpha(end == text.data() + text.size() ? alpha : 0); });
  return alpha;
}

void checkPlotName(const std::string& path, const Arguments& arguments) {
  if (imageio::formatOfName(path) != imageio::OutputFormat::Png)
    throw Failure(Status::Usage, path + ": the plot is a PNG. End its name in .png.");
  Inputs inputs;
  for (const std::string& input : arguments.operands()) inputs.add(input);
  inputs.protect(path, ErrorCode::BadArgument);
}

Status analyze(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands();
  if (paths.empty() || paths.size() > 2 || paths == std::vector<std::string>{"-", "-"})
    throw Failure(Status::Usage, "name an image to analyze, or two to compare. One may be - for a pipe.");
  const double alpha = alphaFrom(arguments);
  std::optional<OutputFile> plotFile;
  if (arguments.has("plot")) {
    checkPlotName(arguments.text("plot"), arguments);
    plotFile.emplace(arguments.text("plot"), Access::Usual, arguments.has("force"));
  }

  std::vector<Subject> subjects;
  for (const std::string& path : paths) {
    const InputFile file(path);
    about(file.name(), [&] {
      subjects.emplace_back(file.name(), imageio::readPicture(file, readOptionsFrom(arguments)).image,
                            arguments.has("whole"));
    });
  }
  const Findings findings(subjects, alpha);
  if (plotFile) {
    imageio::writeImage(*plotFile, imageio::OutputFormat::Png, plot(subjects).view());
    plotFile->commit();
  }
  print(arguments.has("json") ? findings.json() : findings.text());
  return Status::Done;
}

}  // namespace

Command analyzeCommand() {
  return {"analyze",
          "Measure how much any tool's cipher image looks like noise. Passing proves no security.",
          "IMAGE [OTHER] [--json] [--plot FILE.png]",
          {{"json", nullptr, "Print one line of JSON, with the histograms."},
           {"plot", "FILE", "Draw the histograms and the neighbours' scatter plots into this PNG."},
           {"force", nullptr, "Replace a plot that exists.", 'f'},
           {"alpha", "N", "The share of noise that fails each test. The default is 0.05."},
           {"whole", nullptr,
            "Also measure opaque alpha, and the footer and uncovered pixels of chaoscrypt's images."},
           kMaxPixelsOption},
          "  chaoscrypt analyze hidden.png\n"
          "  chaoscrypt analyze photo.png hidden.png --plot figure.png\n"
          "  chaoscrypt analyze first.png second.png --json\n",
          analyze};
}

}  // namespace chaoscrypt::apps::cli
