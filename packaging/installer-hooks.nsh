; What the Windows installer and uninstaller do for the command line. Tauri's script calls these.

!include LogicLib.nsh
!include WinMessages.nsh
!include WordFunc.nsh

!define COMMAND_LINE "$INSTDIR\mori-skills.exe"

; An agent may be running it, and Windows lets a running program be renamed but not replaced.
; An idle copy takes its place, since the person can still cancel.
!macro FreeCommandLine
  ${If} ${FileExists} "${COMMAND_LINE}"
    GetTempFileName $0 "$INSTDIR"
    Delete $0
    ClearErrors
    Rename "${COMMAND_LINE}" "$0.old"
    ${IfNot} ${Errors}
      CopyFiles /SILENT "$0.old" "${COMMAND_LINE}"
      Delete "$0.old"
      ; One that is running goes to the temporary folder, so that ours can be removed.
      GetTempFileName $1
      Delete $1
      Rename "$0.old" $1
    ${EndIf}
  ${EndIf}
  Delete "$INSTDIR\ns*.tmp.old"
!macroend

; Gives the person's PATH in $0, and in $1 the same without our folder. NSIS cuts a long string
; short, so for a PATH that leaves no room for our folder $2 is "long", and it must not be written.
!macro ReadPath
  StrCpy $2 ""
  ClearErrors
  ReadRegStr $0 HKCU Environment Path
  ${If} ${Errors}
    ; It is too long to read, unless there is none.
    StrCpy $3 0
    ${Do}
      EnumRegValue $1 HKCU Environment $3
      ${IfThen} $1 == Path ${|} StrCpy $2 long ${|}
      IntOp $3 $3 + 1
    ${LoopUntil} $1 == ""
  ${EndIf}
  StrLen $1 $0
  StrLen $3 ";;;$INSTDIR"
  IntOp $1 $1 + $3
  ${IfThen} $1 >= ${NSIS_MAX_STRLEN} ${|} StrCpy $2 long ${|}
  ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $1
  StrCpy $1 $1 -1 1
!macroend

!macro WritePath value
  WriteRegExpandStr HKCU Environment Path "${value}"
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro NSIS_HOOK_PREINSTALL
  !insertmacro FreeCommandLine
!macroend

!macro NSIS_HOOK_POSTINSTALL
  !insertmacro ReadPath
  ${If} $2 == long
    DetailPrint "Your PATH is long, and was left alone. To use mori-skills in a terminal, add $INSTDIR."
  ${ElseIf} $0 == ""
    !insertmacro WritePath "$INSTDIR"
  ${ElseIf} $0 == $1
    !insertmacro WritePath "$0;$INSTDIR"
  ${EndIf}
  ; Any command renews the copy that agents run, and this one changes nothing else.
  nsExec::Exec /TIMEOUT=60000 '"${COMMAND_LINE}" completions powershell'
  Pop $0
!macroend

!macro NSIS_HOOK_PREUNINSTALL
  ; An update runs the old uninstaller where it lies. The person's own runs from a temporary copy.
  ${If} $EXEDIR != $INSTDIR
  ${AndIf} ${Cmd} `MessageBox MB_YESNO|MB_ICONQUESTION "Also take Mori Skills out of your agents? Otherwise they go on getting your skills. Your library stays either way." /SD IDNO IDYES`
    nsExec::ExecToLog '"${COMMAND_LINE}" uninstall --yes'
    Pop $0
    ${If} $0 != 0
    ${AndIf} ${Cmd} `MessageBox MB_YESNO|MB_ICONEXCLAMATION "Not everything could be undone. The command 'mori-skills uninstall' says why. Remove the app anyway?" IDNO`
      Abort
    ${EndIf}
  ${EndIf}
  !insertmacro FreeCommandLine
!macroend

!macro NSIS_HOOK_POSTUNINSTALL
  !insertmacro ReadPath
  ${If} $2 != long
  ${AndIf} $0 != $1
    !insertmacro WritePath $1
  ${EndIf}
!macroend
