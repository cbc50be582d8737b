' How a formula fails: with a real error in its cell, and a reason that TURNSHEET_WHY tells.
Option Explicit
Option Private Module

Private Const BAD_ARGUMENT As String = "#VALUE! "
Private Const NOT_KNOWN As String = "#N/A "
Private raised As String
Private lastReason As String

' Ends the formula, which then gives #VALUE!.
Sub Wrong(reason As String)
    FailIfError BAD_ARGUMENT & reason
End Sub

' The same for #N/A.
Sub NotKnown(reason As String)
    FailIfError NOT_KNOWN & reason
End Sub

' Python cannot pass an error value, so it names the error and then gives the reason.
Sub FailIfError(answer)
    If VarType(answer) <> vbString Then Exit Sub
    If InStr(answer, BAD_ARGUMENT) <> 1 And InStr(answer, NOT_KNOWN) <> 1 Then Exit Sub
    raised = answer
    Err.Raise 5000
End Sub

' The error value for a formula that has just been ended.
Function Failure()
    Dim isNotKnown As Boolean
    If raised = "" Then raised = BAD_ARGUMENT & "Turnsheet could not work this out"
    isNotKnown = (InStr(raised, NOT_KNOWN) = 1)
    lastReason = Mid(raised, InStr(raised, " ") + 1)
    raised = ""
    If InCalc() Then
        Failure = CalcError(IIf(isNotKnown, 32767, 519))
    Else
        Failure = CVErr(IIf(isNotKnown, 2042, 2015))
    End If
End Function

Function TheReason() As String
    TheReason = lastReason
    If lastReason = "" Then TheReason = "No formula of Turnsheet's has failed"
End Function
