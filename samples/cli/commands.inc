// The command table, in the order of `chaoscrypt --help`. Each line names a function that returns a Command.
CHAOSCRYPT_COMMAND(keygenCommand)
CHAOSCRYPT_COMMAND(encryptCommand)
CHAOSCRYPT_COMMAND(decryptCommand)
CHAOSCRYPT_COMMAND(inspectCommand)
CHAOSCRYPT_COMMAND(analyzeCommand)
