' Shows Python's dialogs, and the sheets that it points to.
Option Explicit
Option Private Module

Private quiet As Boolean
Private unsaid As String

Sub TurnsheetSay(ByVal message As String, ByVal refused As Boolean)
    If quiet Then unsaid = unsaid & message Else MsgBox message, IIf(refused, vbExclamation, vbInformation), "Turnsheet"
End Sub

Function TurnsheetAsk(ByVal question As String, ByVal suggestion As String) As String
    TurnsheetAsk = InputBox(question, "Turnsheet", suggestion)
End Function

Function TurnsheetConfirm(ByVal question As String) As Boolean
    TurnsheetConfirm = MsgBox(question, vbYesNo + vbQuestion, "Turnsheet") = vbYes
End Function

Function TurnsheetTurnTo(ByVal bookName As String, ByVal sheetName As String, ByVal top As Long, ByVal leftColumn As Long) As String
    On Error GoTo failed
    With Application.Workbooks(bookName).Worksheets(sheetName)
        .Visible = xlSheetVisible
        .Activate
        .Cells(top, leftColumn).Select
    End With
    On Error Resume Next ' the sheet is in front, which is what matters
    ActiveWindow.ScrollRow = 1
    ActiveWindow.ScrollColumn = leftColumn
    Exit Function
failed:
    TurnsheetTurnTo = "error" & vbTab & Err.Description
End Function

Function TurnsheetChooseFile() As String
    Dim chosen
    chosen = Application.GetOpenFilename()
    If VarType(chosen) = vbString Then TurnsheetChooseFile = chosen
End Function

' For 'turnsheet doctor --excel', which must not stop at a message box. Gives the messages since it last asked.
Function TurnsheetListen(ByVal listening As Boolean) As String
    quiet = listening
    TurnsheetListen = unsaid
    unsaid = ""
End Function
