#include <unistd.h>
#include <vips/vips.h>

#include <boost/program_options.hpp>
#include <iostream>

#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "failure.hpp"
#include "image_file.hpp"
#include "prompt.hpp"

namespace chaoscrypt::cli {
namespace {

namespace po = boost::program_options;

constexpr const char* kUsage = R"(chaoscrypt keygen -o KEYFILE
chaoscrypt encrypt IN -o OUT [--key-file F | --passphrase-file F]
chaoscrypt decrypt IN -o OUT [--key-file F | --passphrase-file F]
)";

Key keyFrom(const po::variables_map& given, bool encrypting) {
  if (given.count("key-file") + given.count("passphrase-file") > 1)
    throw Failure(Status::Usage, "give a key file or a passphrase file, not both.");
  for (const auto& [option, read] :
       {std::pair{"key-file", readKeyFile}, std::pair{"passphrase-file", readPassphraseFile}}) {
    if (given.count(option) == 0) continue;
    const auto path = given[option].as<std::string>();
    return about(path, [&, read = read] { return read(path); });
  }
  return about("passphrase", [&] { return askPassphrase(encrypting); });
}

void run(int argc, char** argv) {
  po::options_description options;
  for (const char* name : {"command", "input", "output,o", "key-file", "passphrase-file"})
    options.add_options()(name, po::value<std::string>());
  po::variables_map given;
  po::store(po::command_line_parser(argc, argv)
                .options(options)
                .positional(po::positional_options_description().add("command", 1).add("input", 1))
                .run(),
            given);
  const std::string command = given.count("command") > 0 ? given["command"].as<std::string>() : "";
  const bool ciphers = command == "encrypt" || command == "decrypt";
  if ((!ciphers && command != "keygen") || given.count("output") == 0 ||
      (given.count("input") > 0) != ciphers) {
    throw Failure(Status::Usage, std::string("usage:\n") + kUsage);
  }

  OutputFile output(given["output"].as<std::string>());
  if (ciphers) {
    const auto input = given["input"].as<std::string>();
    const Image image = readImage(input);
    const bool encrypting = command == "encrypt";
    if (!encrypting) about(input, [&] { return inspect(image.view()); });
    const Key key = keyFrom(given, encrypting);
    const Image result = about(input, [&] {
      return encrypting ? Encryptor(key).encrypt(image.view()) : Decryptor(key).decrypt(image.view()).image;
    });
    writeImage(result.view(), output, !encrypting);
  } else {
    const std::string text = Key::generateRaw().toFileText();
    if (write(output.descriptor(), text.data(), text.size()) != static_cast<ssize_t>(text.size())) {
      throw Failure(Status::InputOutput, output.path() + ": cannot be written.");
    }
  }
  output.commit();
}

int report(Status status, const char* message) {
  std::cerr << "chaoscrypt: " << message << '\n';
  return static_cast<int>(status);
}

}  // namespace
}  // namespace chaoscrypt::cli

int main(int argc, char** argv) {
  using namespace chaoscrypt::cli;
  try {
    if (VIPS_INIT(argv[0]) != 0) return report(Status::InputOutput, vips_error_buffer());
    run(argc, argv);
    return 0;
  } catch (const Failure& failure) {
    return report(failure.status, failure.what());
  } catch (const po::error& error) {
    return report(Status::Usage, error.what());
  } catch (const std::exception& error) {
    return report(Status::InputOutput, error.what());
  }
}
