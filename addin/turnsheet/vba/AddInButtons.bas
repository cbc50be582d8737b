' Takes a click to Python, once it is safe to, and shows Python's dialogs.
Option Explicit
Option Private Module

' On a Mac, Python reports back when it is done. If it was killed, clicks work again after this long.
' The time that the player spends in a dialog does not count.
Private Const PATIENCE_SECONDS As Long = 60
Private busy As Boolean
Private busySince As Date
Private quiet As Boolean
Private lastMessage As String
Private toClose As String
Sub TurnsheetRibbon(control As Object)
    TurnsheetClick control.Tag
End Sub

Sub TurnsheetClick(ByVal button As String)
    Dim reason As String
    If IsBusy() Then Exit Sub
    ' Python finds Excel by a workbook's window.
    If button = "new" And ActiveWorkbook Is Nothing Then Workbooks.Add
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
    Application.StatusBar = "Turnsheet is working..."
    RunClick button
    If Not OnMac() Then TurnsheetDone
    Exit Sub
failed:
    PythonFailed
End Sub

Sub TurnsheetDone()
    busy = False
    Application.StatusBar = False
    ' Closing the workbook now would end its own macro, which is still running.
    If toClose <> "" Then Application.OnTime Now, "'turnsheet.xlam'!TurnsheetCloseNow"
End Sub

Sub TurnsheetCloseAfterwards(ByVal bookName As String)
    toClose = bookName
End Sub

Sub TurnsheetCloseNow()
    On Error Resume Next
    If toClose <> "" Then Workbooks(toClose).Close False
    toClose = ""
End Sub
Function PythonIsFree() As Boolean
    If IsBusy() Then Exit Function
    If Objection() = "" Then PythonIsFree = ServerIsExpected()
End Function

Sub TurnsheetSay(ByVal message As String, ByVal refused As Boolean)
    lastMessage = message
    If Not quiet Then MsgBox message, IIf(refused, vbExclamation, vbInformation), "Turnsheet"
    busySince = Now
End Sub

Function TurnsheetAsk(ByVal question As String, ByVal suggestion As String) As String
    TurnsheetAsk = InputBox(question, "Turnsheet", suggestion)
    busySince = Now
End Function

Function TurnsheetConfirm(ByVal question As String) As Boolean
    TurnsheetConfirm = MsgBox(question, vbYesNo + vbQuestion, "Turnsheet") = vbYes
    busySince = Now
End Function

Function TurnsheetCopy(ByVal bookName As String, ByVal place As String) As String
    On Error GoTo failed
    Workbooks(bookName).SaveCopyAs place
    Exit Function
failed:
    TurnsheetCopy = "error" & vbTab & Err.Description
End Function

Function TurnsheetSaveAs(ByVal bookName As String, ByVal place As String) As String
    On Error GoTo failed
    Workbooks(bookName).SaveAs place
    Exit Function
failed:
    TurnsheetSaveAs = "error" & vbTab & Err.Description
End Function

Function TurnsheetOpen(ByVal place As String) As String
    On Error GoTo failed
    Workbooks.Open place
    Exit Function
failed:
    TurnsheetOpen = "error" & vbTab & Err.Description
End Function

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
    busySince = Now
    If VarType(chosen) = vbString Then TurnsheetChooseFile = chosen
End Function

Private Function IsBusy() As Boolean
    If busy Then IsBusy = Abs(DateDiff("s", busySince, Now)) < PATIENCE_SECONDS
End Function

Function OnMac() As Boolean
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
    If Not OnMac() Then Exit Function
    ' On a Mac, xlwings puts the path on a command line as it is, and finds the workbook again by its name.
    place = ActiveWorkbook.FullName
    unsafe = """;$`|\"
    If InStr(ActiveWorkbook.Name, "=") > 0 Then unsafe = "="
    For i = 1 To Len(unsafe)
        If InStr(place, Mid(unsafe, i, 1)) > 0 Then
            Objection = "Turnsheet cannot start for a file with " & Mid(unsafe, i, 1) & " in its name or folder. " & _
                "Save the game under another name."
        End If
    Next i
End Function
