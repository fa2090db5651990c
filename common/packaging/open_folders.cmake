# Run by CPack before it packs. Folders are made under the packer's umask, and every user must be able to enter them.

execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)
