' Starts Python for a button, once it is safe to.
Option Explicit
Option Private Module

' On a Mac, Python reports back when it is done. If it was killed, clicks work again after this long.
Private Const PATIENCE_SECONDS As Long = 60
Private busy As Boolean
Private busySince As Date
Private quiet As Boolean
Private lastMessage As String

Sub TurnsheetRibbon(control As Object)
    TurnsheetClick control.Tag
End Sub

Sub TurnsheetClick(ByVal button As String)
    Dim reason As String
    If IsBusy() Then Exit Sub
    reason = Objection()
    ' The name becomes part of a line of Python.
    If button = "" Or button Like "*[!a-z0-9_]*" Then reason = "This is not one of Turnsheet's buttons."
    If reason <> "" Then
        TurnsheetSay reason, True
        Exit Sub
    End If
    busy = True
    busySince = Now
    On Error GoTo failed
    RunPython "from turnsheet.hosts.excel import clicked; clicked('" & button & "')"
    If Not OnMac() Then busy = False
    Exit Sub
failed:
    busy = False
    TurnsheetSay "Python did not start. Run 'turnsheet doctor' in a terminal to see how to mend it.", True
End Sub

Sub TurnsheetDone()
    busy = False
End Sub

Function PythonIsFree() As Boolean
    If Not IsBusy() Then PythonIsFree = Objection() = ""
End Function

Sub TurnsheetSay(ByVal message As String, ByVal refused As Boolean)
    lastMessage = message
    If Not quiet Then MsgBox message, IIf(refused, vbExclamation, vbInformation), "Turnsheet"
End Sub

' For 'turnsheet doctor --excel', which must not stop at a message box. Gives the last message.
Function TurnsheetListen(ByVal listening As Boolean) As String
    quiet = listening
    TurnsheetListen = lastMessage
    lastMessage = ""
End Function

Function TurnsheetIsBusy() As Boolean
    TurnsheetIsBusy = IsBusy()
End Function

Function TurnsheetChooseFile() As String
    Dim chosen
    chosen = Application.GetOpenFilename()
    If VarType(chosen) = vbString Then TurnsheetChooseFile = chosen
End Function

Private Function IsBusy() As Boolean
    If busy Then IsBusy = Abs(DateDiff("s", busySince, Now)) < PATIENCE_SECONDS
End Function

Private Function OnMac() As Boolean
    OnMac = InStr(Application.OperatingSystem, "Windows") = 0
End Function

' Why Python must not start for the active workbook, or "". A mailed game must not choose what runs.
Private Function Objection() As String
    Dim sheet As Object, unsafe As String, place As String, i As Long
    If ActiveWorkbook Is Nothing Then
        Objection = "Open a Turnsheet game first."
        Exit Function
    End If
    For Each sheet In ActiveWorkbook.Sheets
        If LCase(Right(sheet.Name, 5)) = ".conf" Or LCase(Right(sheet.Name, 3)) = ".py" Then
            Objection = "The sheet '" & sheet.Name & "' could choose what program runs, so Turnsheet will not start. " & _
                "Delete or rename that sheet. It may be hidden."
            Exit Function
        End If
    Next sheet
    ' xlwings puts the path on a command line as it is, and on a Mac finds the workbook again by its name.
    place = ActiveWorkbook.FullName
    unsafe = """;"
    If OnMac() Then unsafe = unsafe & "$`|\"
    If OnMac() And InStr(ActiveWorkbook.Name, "=") > 0 Then unsafe = "="
    For i = 1 To Len(unsafe)
        If InStr(place, Mid(unsafe, i, 1)) > 0 Then
            Objection = "Turnsheet cannot start for a file with " & Mid(unsafe, i, 1) & " in its name or folder. " & _
                "Save the game under another name."
        End If
    Next i
End Function
