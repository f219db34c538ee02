; The program's .exe, which has the icon and no console. It passes its arguments on to Python.
Target amd64-unicode
!include FileFunc.nsh

Name "${NAME}"
OutFile "${FOLDER}/${NAME}.exe"
Icon "${ICON}"
RequestExecutionLevel user
SilentInstall silent

Section
    IfFileExists "$EXEDIR\runtime\pythonw.exe" start
    MessageBox MB_ICONEXCLAMATION "Extract the whole zip first, and start the program from there.$\n请先解压整个 zip 文件，再从解压后的文件夹启动。"
    Quit
start:
    ${GetParameters} $0
    Exec '"$EXEDIR\runtime\pythonw.exe" -I -m workbench $0'
SectionEnd
