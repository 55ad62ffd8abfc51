// Keys, and the engine's holders of them.
#include "binding.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/keyring.hpp"

namespace chaoscrypt::python {
namespace {

const char* kindOf(const Key& key) {
  switch (key.kind()) {
    case Key::Kind::Passphrase:
      return "passphrase";
    case Key::Kind::Raw:
      return "raw";
    case Key::Kind::Identity:
      return "identity";
    case Key::Kind::Recipient:
      break;
  }
  return "recipient";
}

/// A key file may be a pipe, whose writer needs the GIL.
template <auto read>
auto readWithoutGil(const nb::bytes& path) {
  const std::string name(spanOf(path).text());
  if (name.find('\0') != std::string::npos) throw Error(ErrorCode::BadArgument, "the name has a zero byte.");
  const nb::gil_scoped_release released;
  return read(name);
}

}  // namespace

void bindKeys(nb::module_& module) {
  nb::class_<Key>(module, "Key")
      .def_static("from_passphrase",
                  [](const nb::bytes& text) { return Key::fromPassphrase(spanOf(text).text()); })
      .def_static("from_raw", [](const nb::bytes& bytes) { return Key::fromRaw(spanOf(bytes)); })
      .def_static("from_text", [](const nb::bytes& text) { return Key::fromText(spanOf(text)); })
      .def_static("read", readWithoutGil<readKeyFile>)
      .def_static("read_all", readWithoutGil<readKeysFile>)
      .def_static("read_passphrase", readWithoutGil<readPassphraseFile>)
      .def_static("generate_raw", Key::generateRaw)
      .def_static("generate_identity", Key::generateIdentity)
      .def_prop_ro("kind", kindOf)
      .def("is_weak", &Key::isWeak)
      .def("recipient", &Key::recipient)
      .def("to_text", &Key::toText)
      .def("to_file_text", &Key::toFileText)
      .def("material", [](const Key& key) { return bytesOf(key.material()); });

  nb::class_<Encryptor>(module, "Encryptor").def(nb::init<const std::vector<Key>&, int>(), WithoutGil());
  nb::class_<Keyring>(module, "Keyring").def(nb::init<const std::vector<Key>&, int>(), WithoutGil());
  module.attr("default_passphrase_cost") = limits::kDefaultScryptLogN;
  module.attr("default_max_passphrase_cost") = limits::kDefaultMaxScryptLogN;
}

}  // namespace chaoscrypt::python
