#include "dialog/key_dialog.hpp"

#include "core/translation.hpp"
#include "dialog/file_entry.hpp"
#include "dialog/task_dialog.hpp"
#include "files/path_text.hpp"

namespace chaoscrypt::plugin {
namespace {

Keys askAndMake() {
  TaskDialog dialog(tr("Make a Key"), tr("_Make"));
  const std::vector<GtkWidget*> kinds =
      addChoice(addColumn(dialog.content(), 2),
                {tr("A key _pair: others can encrypt for you, and only you can decrypt"),
                 tr("A _single key: whoever has it can encrypt and decrypt")});
  const FileEntry file(dialog.content(), tr("Sa_ve as:"), tr("Ch_oose..."), GTK_FILE_CHOOSER_ACTION_SAVE);
  file.setPath(inFolder(g_get_home_dir(), "my.key"));
  file.focus();
  Keys made;
  dialog.run(
      [&](Progress&) {
        made = {{makeKeyFile(file.path(), isTicked(kinds[0]))}, file.path()};
      },
      [&file] { file.focus(); });
  return made;
}

}  // namespace

Keys runKeyDialog() {
  Keys made = askAndMake();
  const Key& key = made.list.front();
  std::string text =
      tr("Your key is in %s. Keep it secret, and keep a copy: nothing opens without it.", made.file);
  const bool pair = key.kind() == Key::Kind::Identity;
  if (pair) {
    text += "\n\n" + tr("To those who want to encrypt for you, send %s or the line below. Neither is secret.",
                        recipientPathFor(made.file));
  }
  showMessage(tr("Key Made"), text, pair ? key.recipient().toText() : "");
  return made;
}

}  // namespace chaoscrypt::plugin
